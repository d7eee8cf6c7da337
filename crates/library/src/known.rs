//! The table of known objects, `assets/object-names.tsv`, which `scripts/object-names.rs` makes.
//!
//! It holds no cells. A row has a checksum of an apgcode, of an engine's signature or of the
//! spelling of one phase, and then the rule (empty for Life), the name, the discoverer and the year.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use vivarium_analysis::{Growth, Identity};
use vivarium_engine::{Grid, Neighbourhood, Rule};

use super::file_names::fingerprint;

const LIFE: &str = "B3/S23";

/// An object's name, and who found it and when, where that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Record<'a> {
    /// Its common name.
    pub name: &'a str,
    /// Who found or built it.
    pub discoverer: Option<&'a str>,
    /// When.
    pub year: Option<u32>,
}

/// The rule as names are filed under it.
pub fn rule_key(rule: &Rule) -> String {
    rule.without_marks().with_grid(Grid::ENDLESS).to_string()
}

/// By rule, and then by checksum.
type Table = FxHashMap<&'static str, FxHashMap<&'static str, Record<'static>>>;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    let rows = include_str!("../assets/object-names.tsv").lines();
    for row in rows.filter(|row| !row.starts_with('#')) {
        let mut fields = row.split('\t').map(|field| Some(field).filter(|it| !it.is_empty()));
        if let [Some(key), rule, Some(name), discoverer, year] = [(); 5].map(|()| fields.next()?) {
            let year = year.and_then(|year| year.parse().ok());
            let records = table.entry(rule.unwrap_or(LIFE)).or_default();
            records.insert(key, Record { name, discoverer, year });
        }
    }
    table
});

/// The checksums under which an object may be in the table, the most particular first.
pub fn keys(identity: &Identity) -> impl Iterator<Item = String> {
    let apgcode = catalogued(identity);
    let spellings = identity.spellings().iter().filter(move |_| apgcode.is_none());
    let signature = identity.growth().map(Growth::signature);
    let texts = apgcode.into_iter().chain(spellings.map(String::as_str)).chain(signature);
    texts.map(|text| fingerprint(text.as_bytes()))
}

pub(super) fn find(identity: &Identity, rule: &str) -> Option<Record<'static>> {
    let records = TABLE.get(rule)?;
    keys(identity).find_map(|key| records.get(&*key).copied())
}

/// What the table calls the object of Life that has this apgcode.
pub fn name_in_life(apgcode: &str) -> Option<&'static str> {
    Some(TABLE.get(LIFE)?.get(&*fingerprint(apgcode.as_bytes()))?.name)
}

/// An object of another rule that has the shape and period of one in Life goes by its name.
pub(super) fn namesake_in_life(identity: &Identity, rule: &Rule) -> Option<Record<'static>> {
    let is_like_life = rule.without_marks().states() == 2
        && (rule.range(), rule.neighbourhood()) == (1, Neighbourhood::Moore);
    catalogued(identity).filter(|_| is_like_life)?;
    find(identity, LIFE).map(|record| Record { discoverer: None, year: None, ..record })
}

fn catalogued(identity: &Identity) -> Option<&str> {
    identity.apgcode().filter(|code| !code.starts_with("ov_"))
}

/// The address of an object's page on Catagolue, under a rule that is spelled there as it is here.
pub fn catagolue_page(apgcode: &str, rule: &Rule) -> Option<String> {
    let name = rule_key(rule).to_lowercase().replace('/', "");
    let is_plain =
        |text: &str| text.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
    let is_known =
        name.starts_with('b') && rule.without_marks().states() == 2 && rule.file().is_none();
    (is_known && apgcode.starts_with(['x', 'y']) && is_plain(apgcode) && is_plain(&name))
        .then(|| format!("https://catagolue.hatsya.com/object/{apgcode}/{name}"))
}
