//! Why a search cannot be set up, resumed or merged.

vivarium_engine::messages! {
    /// Why a symmetry or some results cannot be used.
    pub enum SearchError {
        UnknownSymmetry { name: String, known: String } = "search-symmetry":
            "there is no symmetry named {name}: they are {known}",
        Mismatch { setting: &'static str, one: String, other: String } = "search-mismatch":
            "these are different searches: the {setting} is {one} in one and {other} in the other",
        Overlap { first: u64, last: u64 } = "search-overlap":
            "soups {first} to {last} would be counted twice",
        Unreadable { cause: String } = "search-unreadable":
            "this is not the JSON of a search: {cause}",
        RuleChanged { rule: String } = "search-rule-changed":
            "these are different searches: the rule file of {rule} has other transitions in one than in the other",
    }
}
