//! The browser's store: IndexedDB, with one record for each file. See `web/store.js`.

use std::cell::Cell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;
use std::time::Duration;

use js_sys::{Array, Error, Promise, Uint8Array};
use vivarium_library::{Request, Storage, StorageError};
use vivarium_runtime::pool;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};

#[wasm_bindgen(raw_module = "./store.js")]
extern "C" {
    fn read(key: &str) -> Promise;
    fn write(key: &str, bytes: &[u8]) -> Promise;
    fn create(key: &str, bytes: &[u8]) -> Promise;
    fn remove(key: &str) -> Promise;
    fn list(folder: &str) -> Promise;
    pub fn rescue(key: &str, bytes: &[u8]) -> bool;
}

pub struct IndexedDb;

impl Storage for IndexedDb {
    fn read<'a>(&'a self, key: &'a str) -> Request<'a, Option<Vec<u8>>> {
        request(key, read(key), |found| found.dyn_ref().map(Uint8Array::to_vec))
    }

    fn write<'a>(&'a self, key: &'a str, bytes: &'a [u8]) -> Request<'a, ()> {
        request(key, write(key, bytes), drop)
    }

    fn create<'a>(&'a self, key: &'a str, bytes: &'a [u8]) -> Request<'a, bool> {
        request(key, create(key, bytes), |made| made.is_truthy())
    }

    fn remove<'a>(&'a self, key: &'a str) -> Request<'a, ()> {
        request(key, remove(key), drop)
    }

    fn list<'a>(&'a self, folder: &'a str) -> Request<'a, Vec<String>> {
        request(folder, list(folder), |keys| {
            Array::from(&keys).iter().filter_map(|key| key.as_string()).collect()
        })
    }
}

/// Jobs have no wakers: the answer is left where the job will look, and then the jobs are run.
fn request<'a, T: 'a>(key: &'a str, promise: Promise, convert: fn(JsValue) -> T) -> Request<'a, T> {
    const SLICE: Duration = Duration::from_millis(2);
    let answer = Rc::new(Cell::new(None));
    let slot = answer.clone();
    spawn_local(async move {
        slot.set(Some(JsFuture::from(promise).await));
        pool::run_slice(SLICE);
    });
    Box::pin(poll_fn(move |_| match answer.take() {
        Some(answer) => Poll::Ready(answer.map(convert).map_err(|error| explain(key, error))),
        None => Poll::Pending,
    }))
}

/// `store.js` always fails with an `Error`.
fn explain(key: &str, error: JsValue) -> StorageError {
    let error: Error = error.unchecked_into();
    match String::from(error.name()).as_str() {
        "QuotaExceededError" => StorageError::Full,
        "SecurityError" => StorageError::Blocked,
        _ => StorageError::Other { path: key.into(), cause: error.message().into() },
    }
}
