//! Keeping other runs of the program away from a file.
//!
//! Saving replaces a file, so the lock is on an empty hidden file beside it. The system frees the
//! lock if the program is killed.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::output::{self, Failure};

/// Two searches that kept their results in one file would overwrite each other's.
pub fn for_results(path: &Path, advice: &str) -> Result<Lock, Failure> {
    output::check_folder(path)?;
    let name = path.display();
    let lock = Lock::take(path).map_err(|cause| format!("cannot write beside {name}: {cause}"))?;
    lock.ok_or_else(|| format!("{name}: another search is using this file: {advice}").into())
}

pub struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    /// The lock for `target`, unless another program holds it.
    fn take(target: &Path) -> io::Result<Option<Self>> {
        let target = fs::canonicalize(target).unwrap_or_else(|_| target.into());
        let mut name = OsString::from(".");
        name.extend([target.file_name().unwrap_or_default(), ".lock".as_ref()]);
        let path = target.with_file_name(name);
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        // Any other error means that the disk has no locks.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Ok(None);
        }
        // Its last holder removed it after it was opened here, so the next program would not see it.
        if !path.exists() {
            return Ok(None);
        }
        Ok(Some(Self { file, path }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
        self.file.unlock().ok();
    }
}
