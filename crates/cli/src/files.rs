//! Files that appear whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::outcome::{Failure, Result};

/// Fails now if [`write_atomically`] would, so that no long run is wasted.
pub fn check_writable(path: &Path) -> Result<()> {
    draft_beside(path).map(drop).map_err(|error| cannot_write(path, &error))
}

pub fn write_atomically(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || {
        let mut draft = draft_beside(path)?;
        draft.write_all(contents)?;
        draft.as_file().sync_all()?;
        draft.persist(path)?;
        Ok(())
    };
    write().map_err(|error| cannot_write(path, &error))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // Opened by hand to get the permissions of an ordinary file, not a private one.
    let create = |draft: &Path| std::fs::File::create_new(draft);
    tempfile::Builder::new().make_in(path.parent().unwrap_or(Path::new(".")), create)
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("cannot write {}: {error}", path.display()))
}
