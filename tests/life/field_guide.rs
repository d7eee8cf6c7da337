//! Keeping the field guide.

use std::sync::Arc;

use vivarium::life::search::Symmetry;
use vivarium::life::{Pattern, Rule};
use vivarium_engine::job::finish;
use vivarium_formats::Archive;
use vivarium_library::field_guide::{FieldGuide, Origin, Sighting, Species, is_inert};
use vivarium_library::{
    Library, MemoryStorage, Storage, commonest, is_export, soups_per_find, soups_surveyed,
};

fn guide_of(apgcodes: &[&str]) -> FieldGuide {
    let mut guide = FieldGuide::default();
    for (apgcode, index) in apgcodes.iter().zip(0..) {
        let origin = Origin::Soup { seed: "k_a".into(), index, symmetry: Symmetry::C1 };
        guide.add(Species::new(&Rule::life(), apgcode), Sighting::new(origin, None, None));
    }
    guide
}

fn merged(storage: &Arc<MemoryStorage>, own: &FieldGuide) -> FieldGuide {
    finish(async |_| Library::new(storage.clone()).merge_field_guide(own).await).unwrap()
}

#[test]
fn two_windows_keep_each_others_finds_and_the_earlier_sighting() {
    let storage = Arc::<MemoryStorage>::default();
    let old = r#"(version: 1, species: {"B3/S23": {
        "xs4_33": (seen: 1000, origin: Board(name: "First", link: None), name: Some("Block")),
    }})"#;
    finish(async |_| storage.write("field-guide.ron", old.as_bytes()).await).unwrap();
    merged(&storage, &guide_of(&["xs4_33", "xp2_7"]));
    let both = merged(&storage, &guide_of(&["xq4_153"]));
    assert_eq!(both.count(), 3);
    assert_eq!(both, merged(&storage, &FieldGuide::default()));
    let block = both.get(&Species::new(&Rule::life(), "xs4_33")).unwrap();
    assert_eq!(block.origin, Origin::Board { name: "First".into(), link: None });
}

#[test]
fn the_export_of_saved_scenes_carries_the_guide() {
    let [here, there] = [(); 2].map(|()| Arc::<MemoryStorage>::default());
    merged(&here, &guide_of(&["xs4_33", "xp2_7"]));
    merged(&there, &guide_of(&["xs4_33", "xq4_153"]));
    let zip = finish(async |cx| Library::new(here).export_scenes(cx).await).unwrap().unwrap();
    assert!(is_export(&Archive::open(&zip).unwrap()));
    let imported = finish(async |cx| Library::new(there.clone()).import_scenes(&zip, cx).await);
    assert_eq!(imported.map(|it| (it.species, it.added, it.problems.len())).unwrap(), (1, 0, 0));
    assert_eq!(merged(&there, &FieldGuide::default()).count(), 3);
}

#[test]
fn rarity_is_from_ten_million_soups_of_life() {
    assert!(soups_surveyed() >= 10_000_000);
    assert_eq!(Vec::from_iter(commonest().take(3)), ["xs4_33", "xp2_7", "xs6_696"]);
    // lifelib finds 200,196 blocks in 30,000 soups.
    let blocks = soups_per_find("B3/S23", "xs4_33").unwrap().recip();
    assert!((6.6..6.8).contains(&blocks), "{blocks}");
    assert_eq!(soups_per_find("B36/S23", "xs4_33"), None);
}

#[test]
fn a_removed_species_stays_out_in_every_window_until_it_is_found_again() {
    let (storage, block) = (Arc::<MemoryStorage>::default(), Species::new(&Rule::life(), "xs4_33"));
    let mut one = merged(&storage, &guide_of(&["xs4_33", "xp2_7"]));
    let mut other = one.clone();
    let sighting = one.get(&block).unwrap().clone();
    one.remove(&block);
    merged(&storage, &one);
    other.merge(&merged(&storage, &other));
    assert_eq!((other.get(&block), other.count()), (None, 1));

    assert!(other.add(block, sighting));
    merged(&storage, &other);
    assert_eq!(merged(&storage, &one).count(), 2);
}

#[test]
fn dead_wire_is_no_species_but_a_still_life_and_a_live_wire_are() {
    let row = |states: &[u8]| {
        Pattern::from_states((0..).zip(states).map(|(x, &state)| ((x, 0), state))).unwrap()
    };
    let inert = |states: &[u8], rule: &str| is_inert(&row(states), &rule.parse().unwrap());
    assert!(inert(&[3, 3, 3], "WireWorld") && inert(&[1, 1], "B/S012345678"));
    assert!(!inert(&[2, 1, 3], "WireWorld") && !inert(&[1], "B3/S023"));
}
