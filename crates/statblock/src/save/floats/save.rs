//! The serializer of [`Floats`].

use core::fmt::Display;

use serde::ser::{self, Serialize, Serializer};

use super::Floats;
use crate::save::saved::Saved;

impl<T: Serialize + ?Sized> Serialize for Floats<&T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            self.0.serialize(Floats(serializer))
        } else {
            self.0.serialize(serializer)
        }
    }
}

type Name = &'static str;

/// Methods that pass their arguments on, and a last one called `value` in the wrapper.
macro_rules! forward {
    ($($method:ident($($arg:ident: $ty:ty),*);)*) => {$(
        fn $method(self, $($arg: $ty),*) -> Result<S::Ok, S::Error> {
            self.0.$method($($arg),*)
        }
    )*};
    (value: $($method:ident($($arg:ident: $ty:ty),*);)*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $($arg: $ty,)* value: &T) -> Result<S::Ok, S::Error> {
            self.0.$method($($arg,)* &Floats(value))
        }
    )*};
    (compound: $($method:ident($($arg:ident: $ty:ty),*) -> $compound:ident;)*) => {$(
        type $compound = Floats<S::$compound>;

        fn $method(self, $($arg: $ty),*) -> Result<Self::$compound, S::Error> {
            self.0.$method($($arg),*).map(Floats)
        }
    )*};
}

impl<S: Serializer> Serializer for Floats<S> {
    type Ok = S::Ok;
    type Error = S::Error;

    fn serialize_f32(self, value: f32) -> Result<S::Ok, S::Error> {
        value.save(self.0)
    }

    fn serialize_f64(self, value: f64) -> Result<S::Ok, S::Error> {
        value.save(self.0)
    }

    fn collect_str<T: Display + ?Sized>(self, value: &T) -> Result<S::Ok, S::Error> {
        self.0.collect_str(value)
    }

    forward! {
        serialize_bool(value: bool); serialize_char(value: char);
        serialize_i8(value: i8); serialize_i16(value: i16); serialize_i32(value: i32);
        serialize_i64(value: i64); serialize_i128(value: i128);
        serialize_u8(value: u8); serialize_u16(value: u16); serialize_u32(value: u32);
        serialize_u64(value: u64); serialize_u128(value: u128);
        serialize_str(value: &str); serialize_bytes(value: &[u8]);
        serialize_none(); serialize_unit(); serialize_unit_struct(name: Name);
        serialize_unit_variant(name: Name, index: u32, variant: Name);
    }

    forward! { value:
        serialize_some();
        serialize_newtype_struct(name: Name);
        serialize_newtype_variant(name: Name, index: u32, variant: Name);
    }

    forward! { compound:
        serialize_seq(len: Option<usize>) -> SerializeSeq;
        serialize_tuple(len: usize) -> SerializeTuple;
        serialize_tuple_struct(name: Name, len: usize) -> SerializeTupleStruct;
        serialize_tuple_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeTupleVariant;
        serialize_map(len: Option<usize>) -> SerializeMap;
        serialize_struct(name: Name, len: usize) -> SerializeStruct;
        serialize_struct_variant(name: Name, index: u32, variant: Name, len: usize) -> SerializeStructVariant;
    }
}

/// Implements one of serde's traits for the parts of a value. Any more methods follow in braces.
macro_rules! compounds {
    ($($compound:ident::$method:ident($($key:ident)?) { $($more:tt)* })*) => {$(
        impl<S: ser::$compound> ser::$compound for Floats<S> {
            type Ok = S::Ok;
            type Error = S::Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($key: Name,)? value: &T) -> Result<(), S::Error> {
                self.0.$method($($key,)? &Floats(value))
            }

            fn end(self) -> Result<S::Ok, S::Error> {
                self.0.end()
            }

            $($more)*
        }
    )*};
}

compounds! {
    SerializeSeq::serialize_element() {}
    SerializeTuple::serialize_element() {}
    SerializeTupleStruct::serialize_field() {}
    SerializeTupleVariant::serialize_field() {}
    SerializeStruct::serialize_field(key) {}
    SerializeStructVariant::serialize_field(key) {}
    SerializeMap::serialize_value() {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<(), S::Error> {
            self.0.serialize_key(key)
        }
    }
}
