//! Built-in and saved scenes, names and challenges, over a small storage trait.

mod autosave;
mod board;
mod built_in;
pub mod challenge;
pub mod collection;
mod document;
#[cfg(not(target_arch = "wasm32"))]
mod draft;
mod earlier;
mod error;
pub mod field_guide;
mod file_names;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
mod glider;
#[cfg(not(target_arch = "wasm32"))]
mod input;
mod known;
mod library;
mod lookup;
mod names;
mod rarity;
mod recent;
mod recipes;
#[cfg(not(target_arch = "wasm32"))]
pub mod replacing;
#[cfg(not(target_arch = "wasm32"))]
mod rule_folders;
mod rules;
mod saved;
mod scene_file;
mod ships;
#[cfg(not(target_arch = "wasm32"))]
pub mod signals;
mod storage;
mod tabs;
mod transfer;
mod tray;

pub use board::StoredBoard;
pub use built_in::{BuiltIn, built_in, find_built_in, nickname};
pub use document::Document;
pub use earlier::{EarlierBoard, EarlierListing, UNEDITED_BOARDS};
pub use error::{LibraryError, StorageError};
pub use file_names::file_stem;
#[cfg(not(target_arch = "wasm32"))]
pub use folder::{Folder, read_file, replace_file};
pub use glider::Glider;
#[cfg(not(target_arch = "wasm32"))]
pub use input::{InputError, ReadOptions, Source};
pub use known::{Record, catagolue_page, keys as name_keys, name_in_life, rule_key};
pub use library::Library;
pub use names::Names;
pub use rarity::{commonest, soups_per_find, soups_surveyed};
pub use recent::Recent;
pub use recipes::{Recipe, all_recipes, recipes};
#[cfg(not(target_arch = "wasm32"))]
pub use rule_folders::{parse_rule, rule_file};
pub use saved::{Existing, Listing};
pub use ships::{collisions_that_make, ingredients, spaceships};
pub use storage::{MemoryStorage, Request, Storage};
pub use tabs::StoredTab;
pub use transfer::{Imported, is_export};
pub use tray::{known_parts, tray};
