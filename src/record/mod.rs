//! Game logs: reading, recording, import and review.
