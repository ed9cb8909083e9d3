//! The shape that every input struct shares.

/// Declares a struct that can gain fields without breaking callers: it is `non_exhaustive`, each
/// field has a default, and each has a setter of the same name to stand in for a struct literal.
macro_rules! input {
    (
        $(#[$about:meta])*
        pub struct $name:ident $(<$life:lifetime>)? {
            $($(#[$field_about:meta])* $field:ident: $kind:ty = $default:expr,)*
        }
    ) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name $(<$life>)? {
            $($(#[$field_about])* pub $field: $kind,)*
        }

        impl $(<$life>)? Default for $name $(<$life>)? {
            fn default() -> Self {
                Self { $($field: $default,)* }
            }
        }

        impl $(<$life>)? $name $(<$life>)? {
            $(
                #[doc = concat!("A copy with another `", stringify!($field), "`.")]
                #[must_use]
                pub const fn $field(mut self, $field: $kind) -> Self {
                    self.$field = $field;
                    self
                }
            )*
        }
    };
}

pub(crate) use input;
