//! Lists whose entries have names, so that their order is written once.

/// A struct with a `T` in each field, which converts to and from an array of `$count`.
macro_rules! fields {
    ($(#[$attribute:meta])* struct $type:ident[$count:ident] { $($(#[doc = $doc:literal])* $name:ident,)* }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) struct $type<T = f32> {
            $($(#[doc = $doc])* pub $name: T,)*
        }

        pub(crate) const $count: usize = size_of::<$type<u8>>();

        impl $type {
            #[allow(dead_code, reason = "only some of these structs are in a weights file")]
            pub const MEANINGS: super::Meanings = &[$((stringify!($name), &[$($doc),*])),*];
        }

        impl<T> From<$type<T>> for [T; $count] {
            #[inline(always)]
            fn from($type { $($name),* }: $type<T>) -> Self {
                [$($name),*]
            }
        }

        impl<T> From<[T; $count]> for $type<T> {
            #[inline(always)]
            fn from([$($name),*]: [T; $count]) -> Self {
                Self { $($name),* }
            }
        }

        impl<T> $type<T> {
            #[inline(always)]
            pub fn into_array(self) -> [T; $count] {
                self.into()
            }
        }
    };
}
pub(super) use fields;
