//! Going through JSON of unknown shape. A `serde_json::Value` would take up to a hundred times
//! the memory of its text, so this keeps nothing.

use std::fmt;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

/// Calls `visit` with each field of an object, or with each item of a list and no key.
pub(super) fn each_child<'a>(json: &'a RawValue, visit: impl FnMut(Option<String>, &'a RawValue)) {
    if has_children(json) {
        // A `RawValue` is valid JSON. Only a key with half a surrogate pair ends the walk early.
        _ = json.deserialize_any(Children(visit));
    }
}

pub(super) fn has_children(json: &RawValue) -> bool {
    json.get().starts_with(['{', '['])
}

struct Children<F>(F);

impl<'a, F: FnMut(Option<String>, &'a RawValue)> Visitor<'a> for Children<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.0(None, item);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut fields: A) -> Result<(), A::Error> {
        while let Some((key, value)) = fields.next_entry()? {
            self.0(Some(key), value);
        }
        Ok(())
    }
}
