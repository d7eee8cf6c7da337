//! Rules that have names.

messages! {
    /// What a preset is like, in a line.
    pub enum About {
        Life = "rule-about-life": "Conway's own: gliders, guns and long-lived chaos",
        HighLife = "rule-about-highlife": "Much like Life, with a small pattern that copies itself",
        DayAndNight = "rule-about-day-and-night": "Live and dead regions behave exactly alike",
        Seeds = "rule-about-seeds": "No cell survives, yet almost everything explodes",
        WithoutDeath = "rule-about-without-death": "Cells never die, so blots spread and send out ladders",
        Replicator = "rule-about-replicator": "Every pattern turns into copies of itself",
        TwoByTwo = "rule-about-2x2": "Patterns made of 2 × 2 blocks stay made of them",
        Morley = "rule-about-morley": "Soups settle quickly and leave slow spaceships",
        Diamoeba = "rule-about-diamoeba": "Solid diamonds with restless edges",
        Anneal = "rule-about-anneal": "A dense soup separates into smooth blobs",
        Maze = "rule-about-maze": "Grows outwards and leaves corridors behind",
        Coral = "rule-about-coral": "Slow growth with a porous texture",
        TLife = "rule-about-tlife": "A calmer Life, in which the T-tetromino flies",
        JustFriends = "rule-about-just-friends": "Two neighbours give birth unless they are side by side",
        Hexagonal = "rule-about-hexagonal": "Six neighbours, as on a honeycomb",
        VonNeumann = "rule-about-von-neumann": "Four neighbours, and patterns copy themselves in diamonds",
    }
}

/// A rule to offer in a menu.
#[derive(Clone, Debug)]
pub struct Preset {
    /// Its name, which also parses as the rule.
    pub name: &'static str,
    /// The rule in its canonical spelling.
    pub rule: &'static str,
    /// What it is like.
    pub about: About,
}

const fn preset(name: &'static str, rule: &'static str, about: About) -> Preset {
    Preset { name, rule, about }
}

/// The rules most worth trying, Life first.
pub const PRESETS: &[Preset] = &[
    preset("Life", "B3/S23", About::Life),
    preset("HighLife", "B36/S23", About::HighLife),
    preset("Day & Night", "B3678/S34678", About::DayAndNight),
    preset("Seeds", "B2/S", About::Seeds),
    preset("Life without Death", "B3/S012345678", About::WithoutDeath),
    preset("Replicator", "B1357/S1357", About::Replicator),
    preset("2×2", "B36/S125", About::TwoByTwo),
    preset("Morley", "B368/S245", About::Morley),
    preset("Diamoeba", "B35678/S5678", About::Diamoeba),
    preset("Anneal", "B4678/S35678", About::Anneal),
    preset("Maze", "B3/S12345", About::Maze),
    preset("Coral", "B3/S45678", About::Coral),
    preset("tlife", "B3/S2-i34q", About::TLife),
    preset("Just Friends", "B2-a/S12", About::JustFriends),
    preset("Hexagonal Life", "B2/S34H", About::Hexagonal),
    preset("Parity Diamonds", "B13/S13V", About::VonNeumann),
];

/// Other names, as [`key`] spells them. Some stand for rules that are then refused with a reason.
const OTHERS: &[(&str, &str)] = &[
    ("conway conways conwaylife conwayslife conwaysgameoflife gameoflife gol cgol", "B3/S23"),
    ("conway++", "B3/S234c"),
    ("daynight day+night", "B3678/S34678"),
    ("inkspot flakes lwod", "B3/S012345678"),
    ("move", "B368/S245"),
    ("34life", "B34/S34"),
    ("amoeba", "B357/S1358"),
    ("assimilation", "B345/S4567"),
    ("coagulations", "B378/S235678"),
    ("dotlife", "B3/S023"),
    ("drylife", "B37/S23"),
    ("eightlife", "B3/S238"),
    ("flock", "B3/S12"),
    ("fredkin", "B1357/S02468"),
    ("gnarl", "B1/S1"),
    ("honeylife", "B38/S238"),
    ("livefreeordie", "B2/S0"),
    ("longlife", "B345/S5"),
    ("lowlife", "B3/S13"),
    ("mazectric", "B3/S1234"),
    ("pedestrianlife", "B38/S23"),
    ("pseudolife", "B357/S238"),
    ("serviettes persianrug", "B234/S"),
    ("stains", "B3678/S235678"),
    ("vote majority", "B5678/S45678"),
    ("walledcities", "B45678/S2345"),
    ("antilife", "B0123478/S01234678"),
    ("briansbrain", "/2/3"),
    ("starwars", "345/2/4"),
    ("bugs bosco boscosrule", "R5,C0,M1,S34..58,B34..45,NM"),
];

/// Well-known rules that exist only as tables, by the start of their [`key`].
const TABLES: &[&str] = &[
    "wireworld",
    "langton",
    "jvn",
    "nobili",
    "hutton",
    "codd",
    "banks",
    "evoloop",
    "turmite",
    "immigration",
];

/// A name without its case, its spaces and the punctuation of a sentence. Any other sign makes
/// another name: `Conway++` is not `Conway`.
fn key(name: &str) -> String {
    let name = name.to_lowercase().replace("&amp;", "&").replace('&', "and").replace('×', "x");
    name.chars().filter(|&c| !c.is_whitespace() && !"'’‘`´_-–/.,!()".contains(c)).collect()
}

/// The rule that goes by `name`.
pub(super) fn rule_named(name: &str) -> Option<&'static str> {
    let wanted = key(name);
    let preset = PRESETS.iter().find(|preset| key(preset.name) == wanted);
    let other = || OTHERS.iter().find(|(names, _)| names.split(' ').any(|name| name == wanted));
    preset.map(|preset| preset.rule).or_else(|| other().map(|(_, rule)| *rule))
}

pub(super) fn is_table(name: &str) -> bool {
    let name = key(name);
    TABLES.iter().any(|start| name.starts_with(start))
}
