//! Sets and maps that a game spells out in its own code.

/// A constant set or map, whose members or pairs are written in any order.
///
/// They are sorted while the crate compiles, so no edit to a pack can put them out of order. A
/// repeated key is a compile error.
///
/// ```
/// use statblock::StrMap;
///
/// let prices = statblock::of!(StrMap<u16>, [("bed", 10), ("ale", 2)]);
/// assert_eq!(prices.as_slice(), [("ale", 2), ("bed", 10)]);
/// ```
///
/// ```compile_fail,E0080
/// let prices = statblock::of!(statblock::StrMap<u16>, [("ale", 2), ("bed", 10), ("ale", 3)]);
/// ```
#[macro_export]
macro_rules! of {
    ($collection:ty, $elements:expr $(,)?) => {{
        const __COLLECTION: $collection = <$collection>::of(&<$collection>::__sorted($elements));
        __COLLECTION
    }};
}

/// Sorts an array by insertion, in a `const fn`, and gives it.
#[doc(hidden)]
#[macro_export]
macro_rules! __sort {
    ($array:ident, |$a:ident, $b:ident| $order:expr) => {{
        let mut sorted = 1;
        while sorted < $array.len() {
            let mut at = sorted;
            while at > 0 {
                let ($a, $b) = ($array[at - 1], $array[at]);
                if $order.is_le() {
                    break;
                }
                ($array[at - 1], $array[at]) = ($b, $a);
                at -= 1;
            }
            sorted += 1;
        }
        $array
    }};
}
