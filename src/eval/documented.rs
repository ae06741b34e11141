//! Structs whose fields are keys of a weights file. `kingsnake weights` prints their doc comments.

/// Each field's name, and the lines of its doc comment.
pub(crate) type Meanings = &'static [(&'static str, &'static [&'static str])];

/// Defines the struct, with a constant `MEANINGS`.
macro_rules! documented {
    ($(#[$outer:meta])* $seen:vis struct $name:ident {
        $($(#[doc = $doc:literal])+ $(#[serde $serde:tt])? $field_seen:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$outer])*
        $seen struct $name {
            $($(#[doc = $doc])+ $(#[serde $serde])? $field_seen $field: $kind,)*
        }

        impl $name {
            pub(crate) const MEANINGS: $crate::eval::Meanings =
                &[$((stringify!($field), &[$($doc),+])),*];
        }
    };
}
pub(crate) use documented;
