//! Macros that restate an API. Each stops compiling if a name, type or signature changes.

/// Holds types to the traits that they have.
macro_rules! implement {
    ($($ty:ty),+: $($bound:tt)+) => {
        const _: () = {
            const fn holds<T: $($bound)+>() {}
            $(holds::<$ty>();)+
        };
    };
}

/// Holds values and functions to their types.
macro_rules! signatures {
    ($($item:expr => $ty:ty;)*) => {$(const _: $ty = $item;)*};
}

/// Ids and plain enums. Arguments come from the values listed, so later ones change no sample.
macro_rules! keys {
    ($($ty:ident: $($value:ident)*;)*) => {
        $(
            implement!($ty: Copy + Ord + std::hash::Hash + std::fmt::Debug + std::fmt::Display
                + std::str::FromStr<Err = statblock::UnknownKey>
                + serde::Serialize + serde::de::DeserializeOwned);
            signatures! {
                $ty::ALL => &[$ty];
                $ty::key => fn($ty) -> &'static str;
                $ty::index => fn($ty) -> usize;
                $ty::from_key => fn(&str) -> Option<$ty>;
            }
            impl Sample for $ty {
                fn sample(rng: &mut Seeded) -> Self {
                    rng.among(&[$(Self::$value),*])
                }
            }
        )*
        fn note_keys(transcript: &mut Transcript) {$(
            let values = [$($ty::$value),*];
            assert!(values.is_sorted());
            transcript.value(stringify!($ty), &values.map($ty::key));
        )*}
    };
}

/// Generated structs, which a literal builds.
macro_rules! structs {
    ($($ty:ident { $($field:ident: $kind:ty),* })*) => {$(
        implement!($ty: Copy + std::fmt::Debug + PartialEq + serde::Serialize + serde::de::DeserializeOwned);
        const _: fn($($kind),*) -> $ty = |$($field),*| $ty { $($field),* };
    )*};
}

/// Generated structs that are arguments.
macro_rules! sampled_structs {
    ($($ty:ident { $($field:ident: $kind:ty),* })*) => {$(
        structs!($ty { $($field: $kind),* });
        impl Sample for $ty {
            fn sample(rng: &mut Seeded) -> Self {
                Self { $($field: Sample::sample(rng)),* }
            }
        }
    )*};
}

/// Enums whose values may have payloads.
macro_rules! variants {
    ($($ty:ty { $($value:ident $(($payload:ty))?),* })*) => {$(
        implement!($ty: Copy + std::fmt::Debug + PartialEq);
        const _: () = {
            type Enum = $ty;
            $(let _: variants!(@maker $($payload)?) = Enum::$value;)*
        };
    )*};
    (@maker) => { Enum };
    (@maker $payload:ty) => { fn($payload) -> Enum };
}

/// Such enums that are arguments.
macro_rules! sampled_variants {
    ($($ty:ty { $($value:ident $(($payload:ty))?),* })*) => {$(
        variants!($ty { $($value $(($payload))?),* });
        impl Sample for $ty {
            fn sample(rng: &mut Seeded) -> Self {
                let makers: &[fn(&mut Seeded) -> Self] =
                    &[$(|_rng| Self::$value $((<$payload>::sample(_rng)))?),*];
                rng.among(makers)(rng)
            }
        }
    )*};
}

macro_rules! constants {
    ($transcript:ident; $($name:ident: $ty:ty;)*) => {$(
        signatures!($name => $ty;);
        $transcript.value(stringify!($name), &$name);
    )*};
}

/// Functions that draw nothing.
macro_rules! functions {
    ($transcript:ident; $($name:path: ($($arg:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        $transcript.calls(stringify!($name), &|_samples, _| {
            let function: fn($($ty),*) -> $result = $name;
            Box::new(function($(<$ty as Sample>::sample(_samples)),*))
        });
    )*};
}

macro_rules! const_functions {
    ($transcript:ident; $($name:path: ($($arg:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        const _: () = {
            #[allow(clippy::too_many_arguments)]
            const fn _call($($arg: $ty),*) -> $result {
                $name($($arg),*)
            }
        };
        functions!($transcript; $name: ($($arg: $ty),*) -> $result;);
    )*};
}

/// Functions that take a roller last, which may be unsized.
macro_rules! random_functions {
    ($transcript:ident; $($name:path: ($($arg:ident: $ty:ty),*) -> $result:ty;)*) => {$(
        $transcript.calls(stringify!($name), &|_samples, rng| {
            let function: fn($($ty,)* &mut (dyn statblock::Roller + 'static)) -> $result = $name;
            Box::new(function($(<$ty as Sample>::sample(_samples),)* rng))
        });
    )*};
}
