//! Telling a picture's background from its cells.

/// What a pixel is like.
#[derive(Clone, Copy, PartialEq)]
pub enum Tone {
    Clear,
    Dark,
    Light,
}

/// The background of a picture that is `width` pixels wide and not all clear, and whether a margin
/// leaves no doubt of it.
pub fn paper(tones: &[Tone], width: usize) -> (Tone, bool) {
    let rows = without_clear_margin(tones, width);
    let (first, last) = (rows[0], rows[rows.len() - 1]);
    let column = |x: usize| Vec::from_iter(rows.iter().map(|row| row[x]));
    let sides = [first.to_vec(), last.to_vec(), column(0), column(first.len() - 1)];
    let border = sides.concat();
    let of_all = |tone| share(tone, rows.iter().copied().flatten());
    let of_border = |tone| share(tone, border.iter());

    let is_one_shade = of_all(Tone::Dark) == 0.0 || of_all(Tone::Light) == 0.0;
    let has_clear = tones.contains(&Tone::Clear);
    if is_one_shade && has_clear || of_all(Tone::Clear) > 0.1 && of_border(Tone::Clear) > 0.1 {
        return (Tone::Clear, true);
    }
    let only = |test: &dyn Fn(Tone) -> bool| match (test(Tone::Dark), test(Tone::Light)) {
        (true, false) => Some(Tone::Dark),
        (false, true) => Some(Tone::Light),
        _ => None,
    };
    let distinct_rows = rows.chunk_by(PartialEq::eq).count();
    // A pattern of a few cells may fill most of its box, and a larger one does not.
    let is_small = distinct_rows * distinct_columns(&rows) <= 9;
    let corners = [first[0], first[first.len() - 1], last[0], last[last.len() - 1]];
    let margin = only(&|tone| of_border(tone) >= 0.9);
    let paper = margin
        .or_else(|| only(&|tone| !is_small && of_all(tone) > 0.6))
        // With no margin, the cells reach all four sides.
        .or_else(|| only(&|tone| !sides.iter().all(|side| side.contains(&tone))))
        .or_else(|| only(&|tone| corners == [tone; 4]))
        .unwrap_or(Tone::Light);
    (paper, margin.is_some())
}

fn without_clear_margin(tones: &[Tone], width: usize) -> Vec<&[Tone]> {
    let is_opaque = |tone: &Tone| *tone != Tone::Clear;
    let rows = tones.chunks_exact(width);
    let left = rows.clone().filter_map(|row| row.iter().position(is_opaque)).min().unwrap_or(0);
    let right = rows.clone().filter_map(|row| row.iter().rposition(is_opaque)).max().unwrap_or(0);
    let [top, bottom] = [tones.iter().position(is_opaque), tones.iter().rposition(is_opaque)]
        .map(|at| at.unwrap_or(0) / width);
    rows.take(bottom + 1).skip(top).map(|row| &row[left..=right]).collect()
}

/// How much of `tones` is `tone`, from 0 to 1.
fn share<'a>(tone: Tone, tones: impl Iterator<Item = &'a Tone> + Clone) -> f32 {
    tones.clone().filter(|&&it| it == tone).count() as f32 / tones.count() as f32
}

/// How many columns are unlike the one to their left.
fn distinct_columns(rows: &[&[Tone]]) -> usize {
    (0..rows[0].len()).filter(|&x| x == 0 || rows.iter().any(|row| row[x] != row[x - 1])).count()
}
