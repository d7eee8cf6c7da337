//! Huge and hostile input: quick refusals, little memory, and work that can be interrupted.

use vivarium::life::format::{Format, MAX_FILE_BYTES};
use vivarium::life::{Budget, Cell, Pattern, Rect, Scene, format};
use vivarium_engine::job::{Job, JobContext};

use super::{assert_refused, cells, gzipped, open};

fn peak_mib(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).bytes_max >> 20
}

#[test]
fn runs_up_to_the_cell_limit_take_no_memory() {
    let used = peak_mib(|| {
        let line = open("#CXRLE Pos=-5,3\nx = 0, y = 0\n4294967296o!").scene.pattern;
        assert_eq!(line, Pattern::filled(Rect::new((-5, 3), ((1 << 32) - 6, 3))));
        let block = open(format!("x = 0, y = 0\n{}!", "4000000o$".repeat(1000))).scene.pattern;
        assert_eq!(block, Pattern::filled(Rect::new((0, 0), (3_999_999, 999))));
        assert_refused("x = 0, y = 0\n4294967296o$o!", "too many live cells");
        assert_refused("99999999999999999999999999999o!", "limit");
    });
    assert_eq!(used, 0);
}

#[test]
fn sparse_files_take_little_memory() {
    let text = format!("x = 0, y = 0\n{}!", "o1048575b".repeat(20_000));
    assert!(peak_mib(|| assert_eq!(open(&text).scene.pattern.population(), 20_000)) < 8);
}

#[test]
fn cells_may_reach_the_coordinate_limit_and_no_further() {
    let limit = Cell::LIMIT;
    assert_eq!(open(format!("{limit}${limit}bo!")).scene.pattern, cells([(limit, limit)]));
    for text in [
        format!("{limit}b2o!"),
        format!("{limit}$$o!"),
        format!("#CXRLE Pos=-{},0\nx = 1, y = 1\no!", limit + 1),
        format!("{}o!", "18446744073709551615b".repeat(3)),
        format!("#Life 1.05\n#P {} 0\n..*", i64::MAX),
        format!("#Life 1.06\n0 {}", limit + 1),
        format!("(version: 1, cells: Points([({}, 0)]))", i64::MIN),
    ] {
        assert_refused(text, "coordinate limit");
    }
}

#[test]
fn a_gzip_bomb_is_refused_before_it_fills_memory() {
    let bomb = gzipped(&vec![b' '; 1 << 20]).repeat(100 + (MAX_FILE_BYTES >> 20));
    assert!(peak_mib(|| assert_refused(&bomb, "256 MiB")) <= 64);
}

#[test]
fn damaged_gzip_is_refused() {
    let mut file = gzipped(b"bo$2bo$3o!");
    assert_refused(&file[..file.len() - 1], "gzip");
    let checksum = file.len() - 8;
    file[checksum] ^= 1;
    assert_refused(file, "gzip");
}

#[test]
fn deep_nesting_is_refused() {
    for (start, opening) in [("", "["), ("", "("), ("", "{\"a\":"), ("(version: 1, other: ", "(")] {
        assert_refused(format!("{start}{}", opening.repeat(1_000_000)), "nested");
    }
}

#[test]
fn a_huge_pattern_is_small_as_a_tree_and_refused_as_anything_else() {
    let scene = Scene::new(Pattern::filled(Rect::new((-7, 1), (1_000_000_000, 1_000_000))));
    for format in [Format::Macrocell, Format::Ron] {
        let bytes = format::write(&scene, format).unwrap().bytes;
        assert!(bytes.len() < 10_000);
        assert_eq!(open(bytes).scene, scene);
    }
    let far_apart = Scene::new(cells([(0, 0), (1 << 20, 1 << 20)]));
    let cases = [Format::Rle, Format::Life106].map(|format| (&scene, format));
    for (scene, format) in
        cases.into_iter().chain([(&far_apart, Format::Plaintext), (&far_apart, Format::Board)])
    {
        let refuse =
            || assert!(format::write(scene, format).unwrap_err().to_string().contains("too large"));
        assert_eq!(peak_mib(refuse), 0, "{format}");
    }
}

/// Runs work one slice at a time, and counts the slices that ended part of the way through.
fn in_slices<T>(work: impl AsyncFnOnce(&JobContext) -> T) -> (T, usize) {
    let (cx, mut part_way) = (JobContext::default(), 0);
    let mut job = Job::new(cx.clone(), work);
    loop {
        match job.run(Budget::until(&|| true)) {
            Some(result) => return (result, part_way),
            None => part_way += usize::from(cx.progress() > 0.0 && cx.progress() < 1.0),
        }
    }
}

#[test]
fn large_files_are_written_and_read_in_slices_with_progress() {
    let scene = Scene::new(Pattern::random(Rect::new((0, 0), (999, 999)), 0.5, 3).unwrap());
    for &format in Format::WRITABLE {
        let (written, writing) = in_slices(async |cx| {
            vivarium_formats::write_async(&scene, format, vivarium_engine::Memory::UNLIMITED, cx)
                .await
        });
        let bytes = written.unwrap().bytes;
        let (opened, reading) =
            in_slices(async |cx| format::Reader::new().read_async(&bytes, cx).await);
        assert_eq!(opened.unwrap().scene.pattern.population(), scene.pattern.population());
        assert!(writing > 0 && reading > 1, "{format}: {writing} and {reading} slices");
    }
}
