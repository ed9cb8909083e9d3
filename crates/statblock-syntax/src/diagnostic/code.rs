//! The stable codes. A number is never reused for another fault.

macro_rules! codes {
    ($($name:ident = $id:literal, $summary:literal;)*) => {
        /// The kind of a fault. Ids of errors start with `E`, and of warnings with `W`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Code {
            $(#[doc = $summary] $name,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// The id that users see.
            pub fn id(self) -> &'static str {
                match self {
                    $(Self::$name => $id,)*
                }
            }
        }
    };
}

codes! {
    Syntax = "E001", "The file is not valid TOML.";
    Encoding = "E002", "The file is not Unicode text.";
    Manifest = "E003", "`[pack]` is missing, misplaced or unusable.";
    NewerFormat = "E004", "The pack needs a newer compiler.";
    Limit = "E005", "The input is past a limit.";
    UnknownKey = "E010", "A key means nothing where it stands.";
    MissingKey = "E011", "A required key or field is left out.";
    ClashingKeys = "E012", "Two keys can't be used together.";
    InvalidName = "E013", "A declared name has punctuation or is reserved.";
    Duplicate = "E014", "Something is defined or listed twice.";
    IdentCollision = "E015", "Two names make the same Rust identifier.";
    UnknownName = "E016", "A name refers to nothing.";
    InvalidType = "E020", "A type is malformed or not allowed.";
    InvalidField = "E021", "A bound, default or `unique` doesn't suit its type.";
    RecursiveType = "E022", "A type or default contains itself.";
    InvalidRust = "E023", "A derive, attribute, number or type of Rust can't be used.";
    WrongType = "E030", "A value has the wrong type.";
    InvalidValue = "E031", "Dice, a chance, a character or a number is malformed.";
    OutOfBounds = "E032", "A value is outside its type or its bounds.";
    NotUnique = "E033", "Two entries share a value of a `unique` field.";
    Unavailable = "E034", "A reference names a template or something removed.";
    InvalidEdit = "E035", "An edit has nothing to act on.";
    LikeCycle = "E036", "Entries are like one another in a circle.";
    Computed = "E037", "A field that is always computed is given a value.";
    FormulaCycle = "E038", "A formula needs its own result.";
    ExpressionSyntax = "E040", "An expression or pattern is malformed.";
    AmbiguousName = "E041", "A bare name has no one meaning.";
    InvalidCall = "E042", "A call has the wrong arguments.";
    NotConstant = "E043", "Something is computed or random where it can't be.";
    DroppedRemainder = "E044", "A division drops a remainder where a fraction counts.";
    Lookalike = "E045", "Arithmetic looks like a range or like dice, and is neither.";
    NotExhaustive = "E050", "A `match` has no row for some value.";
    HiddenRow = "E051", "Earlier rows leave nothing for a row.";
    OverlappingRows = "E052", "Two rows claim the same value.";
    ChanceSum = "E053", "The chances of a `one_of` don't sum to 1.";
    MaybeEmpty = "E054", "A choice may be left with no row.";
    RuleCycle = "E055", "A rule reaches itself.";
    Overflow = "E056", "A number may not fit where it goes.";
    DivisionByZero = "E057", "A divisor may be zero.";
    NotInRust = "E058", "A rule does what generated code can't.";
    CheckFailed = "E060", "One of the pack's own checks fails.";
    Inspection = "E061", "A build script's own check fails.";
    InvalidExtends = "E070", "An extended pack is missing or extends this one.";
    InvalidPatch = "E071", "A patch has no inherited target.";
    PatchConflict = "E072", "Two extended packs change one value.";
    NeedsRebuild = "E073", "Content that a running game loads would change a Rust type.";
    InvalidUses = "E075", "A used pack is changed, or its module is not known.";
    Sheet = "E080", "A file to import is not a table of entries.";
    AmbiguousCell = "E081", "A cell to import could be read in two ways.";
    Asset = "E090", "A `path` names no file that it may name.";
    Catalog = "E091", "A file of translations is not valid gettext.";
    Placeholders = "E092", "A translation has other placeholders than its text.";
    RowOutOfRange = "W001", "A row is outside the range of its subject.";
    FormerKey = "W002", "A reference uses a former key.";
    IdleReroll = "W003", "A row rerolls a subject that is not random.";
    IdleRow = "W004", "The other chances leave nothing for the last row.";
    LostDigits = "W006", "A float can't hold all the digits that are written.";
    CheckWarns = "W007", "One of the pack's own checks fails, at the level of a warning.";
    IdleAfterNarrowing = "W008", "Conditions leave nothing for a row.";
    Untranslated = "W009", "A language lacks translations.";
    InspectionWarns = "W015", "A build script's own check warns.";
    Overruled = "W020", "Two mods that are loaded in order disagree.";
}
