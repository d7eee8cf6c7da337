//! Why a rule is refused. Every message quotes the rule as it was written.

messages! {
    /// Why a text is not a rule that Vivarium runs.
    pub enum RuleError {
        Empty = "rule-empty": "the rule is empty: Conway's Life is B3/S23",
        Unknown { rule: String } = "rule-unknown":
            "unknown rule \"{rule}\": write a rule as B3/S23, or by a name such as HighLife",
        Neighbours { rule: String, count: u32, most: u32 } = "rule-neighbours":
            "the rule \"{rule}\" counts {count} neighbours, but a cell has only {most}",
        Letter { rule: String, count: u32, letter: char } = "rule-letter":
            "in the rule \"{rule}\", {count}{letter} is not an arrangement of {count} neighbours",
        LettersNeedMoore { rule: String } = "rule-letters-need-moore":
            "the rule \"{rule}\" has letters, which Vivarium supports only with all eight neighbours",
        Map { rule: String } = "rule-map":
            "the rule \"{rule}\" should have 86, 22 or 6 base64 characters after MAP",
        Grid { rule: String } = "rule-grid":
            "the rule \"{rule}\" should end in a grid such as :P40,30 or :T40,30, with sides of at most 2,000,000,000",
        TwistedGrid { rule: String } = "rule-twisted-grid":
            "the rule \"{rule}\" has a twisted or shifted grid: Vivarium runs only planes (:P) and plain tori (:T)",
        BirthOnZero { rule: String } = "rule-birth-on-zero":
            "the rule \"{rule}\" makes empty space come alive (B0), which Vivarium does not run",
        Generations { rule: String } = "rule-generations":
            "\"{rule}\" is a Generations rule, with more than two states, which Vivarium does not run",
        LargerThanLife { rule: String } = "rule-larger-than-life":
            "\"{rule}\" is a Larger than Life rule, which Vivarium does not run",
        Wolfram { rule: String } = "rule-wolfram":
            "\"{rule}\" is a one-dimensional Wolfram rule, which Vivarium does not run",
        Table { rule: String } = "rule-table":
            "\"{rule}\" is a rule table with more than two states, which Vivarium does not run",
    }
}
