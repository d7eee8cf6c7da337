//! Imports point one way.

use std::collections::{BTreeMap, BTreeSet};

use crate::support::files;

const LAYERS: [&str; 6] = ["platform", "core", "widgets", "shell", "features", "app"];

/// A module's names, from the crate's root.
type ModulePath = Vec<String>;
/// Each module, with what it imports.
type Modules = BTreeMap<ModulePath, Vec<ModulePath>>;

/// The paths of `a::{b, c::{d, e}}`, of which `text` may be only the beginning, and what follows.
fn expand<'a>(mut path: ModulePath, text: &'a str, found: &mut Vec<ModulePath>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        while let Some(member) = Some(rest.trim_start()).filter(|rest| !rest.starts_with('}')) {
            rest = expand(path.clone(), member, found);
            rest = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        return &rest.trim_start()[1..];
    }
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    match name {
        "crate" => path.clear(),
        "super" => drop(path.pop()),
        // The platform's name for whichever of its two folders is built.
        "host" => path.push("desktop".into()),
        _ => path.push(name.into()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => expand(path, rest, found),
        None => {
            found.push(path);
            rest
        }
    }
}

/// Every path in the code of `module` that starts with `crate`, `super` or a module that it declares.
fn imports(module: &ModulePath, source: &str) -> Vec<ModulePath> {
    let source = source.split("\nmod tests {").next().unwrap_or_default();
    let code: Vec<_> = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let (code, mut found) = (code.join("\n").replace("pub(in ", "pub(in_"), Vec::new());
    let declared = code.split("mod ").skip(1).filter_map(|rest| Some(rest.split_once(";\n")?.0));
    for start in ["crate", "super"].into_iter().chain(declared) {
        for (at, _) in code.match_indices(&format!("{start}::")) {
            if !code[..at].ends_with(|it: char| it.is_alphanumeric() || ":_".contains(it)) {
                expand(module.clone(), &code[at..], &mut found);
            }
        }
    }
    found
}

/// The modules of the crate whose source is in `folder`.
fn modules(folder: &str) -> Modules {
    let read = |(file, source): (String, String)| {
        let file = file[folder.len()..].trim_end_matches(".rs").trim_end_matches("/lib");
        let names = file.trim_end_matches("/mod").split('/').skip(1);
        let module = names.map(String::from).collect();
        let imports = imports(&module, &source);
        (module, imports)
    };
    files(folder, ".rs").into_iter().map(read).collect()
}

/// The imports of the game's modules from one another.
fn game_imports() -> Vec<(ModulePath, ModulePath)> {
    let pairs = modules("src").into_iter().flat_map(|(module, imports)| {
        imports.into_iter().map(move |import| (module.clone(), import))
    });
    let pairs: Vec<_> =
        pairs.filter(|(module, import)| module.len() > 1 && import[0] == "game").collect();
    assert!(pairs.len() > 300, "the imports were not found");
    pairs
}

#[test]
fn the_reader_finds_nested_relative_and_inline_paths() {
    let module = ["game", "core", "view"].map(String::from).to_vec();
    let source = "use crate::game::{shell::{self, Tab as T}, app,};\n// crate::no\n\
                  pub(in crate::game) fn f() { super::super::features::lab::g() }";
    let found: Vec<_> = imports(&module, source).iter().map(|path| path.join(" ")).collect();
    assert_eq!(found, ["game shell self", "game shell Tab", "game app", "game features lab g"]);
}

#[test]
fn no_layer_imports_one_above_it() {
    let height = |path: &ModulePath| {
        let layer = LAYERS.iter().position(|layer| path.get(1).is_some_and(|name| name == layer));
        layer.unwrap_or_else(|| panic!("{path:?} is in no layer"))
    };
    let mut upwards = game_imports();
    upwards.retain(|(module, import)| height(import) > height(module));
    assert_eq!(upwards, []);
}

#[test]
fn features_import_each_other_only_as_the_architecture_page_lists() {
    let (_, page) = files("docs", "architecture.md").remove(0);
    let table = page.split("| Feature | Imports |").nth(1).unwrap().split("\n\n").next().unwrap();
    let (mut listed, mut above) = (BTreeSet::new(), Vec::new());
    for row in table.lines().skip(2) {
        let mut names = row.split('`').skip(1).step_by(2).map(String::from);
        let feature = names.next().unwrap();
        above.push(feature.clone());
        for name in names {
            assert!(!above.contains(&name), "{feature} imports {name}, which is not below it");
            listed.insert((feature.clone(), name));
        }
    }

    let feature = |path: &ModulePath| path.get(2).filter(|_| path[1] == "features").cloned();
    let found: BTreeSet<_> = (game_imports().iter())
        .filter_map(|(module, import)| feature(module).zip(feature(import)))
        .filter(|(from, to)| from != to)
        .collect();
    assert_eq!(found, listed);
}

/// The file that defines what `path` names, which another may export again.
fn defining_file<'a>(modules: &'a Modules, path: &[String]) -> &'a ModulePath {
    let (file, exports) =
        (0..=path.len()).rev().find_map(|length| modules.get_key_value(&path[..length])).unwrap();
    let is_export = |export: &&ModulePath| {
        export.len() > file.len() + 1
            && export.starts_with(file)
            && export.last() == path.get(file.len())
    };
    exports.iter().find(is_export).map_or(file, |export| defining_file(modules, export))
}

#[test]
fn no_files_form_a_ring() {
    let crates =
        files("crates", "Cargo.toml").into_iter().map(|(it, _)| it.replace("Cargo.toml", "src"));
    for folder in crates.chain(["src".into()]) {
        let modules = modules(&folder);
        let mut left: BTreeMap<_, Vec<_>> = (modules.iter())
            .map(|(module, imports)| {
                // In the game, a module counts as depending on all that it declares.
                let is_game = folder == "src";
                let children = modules.keys().filter(|it| is_game && it.starts_with(module));
                let imported = imports.iter().map(|path| match is_game {
                    true => modules.keys().rfind(|it| path.starts_with(it)).unwrap(),
                    false => defining_file(&modules, path),
                });
                (module, imported.chain(children).filter(|other| *other != module).collect())
            })
            .collect();
        while let Some((&free, _)) =
            left.iter().find(|(_, needs)| needs.iter().all(|need| !left.contains_key(need)))
        {
            left.remove(free);
        }
        // Each file that is left needs another of them, so following those needs ends in a ring.
        let next = |it: &&ModulePath| left[it].iter().copied().find(|it| left.contains_key(it));
        let chain = std::iter::successors(left.keys().next().copied(), next).take(12);
        assert_eq!(Vec::from_iter(chain.map(|module| module.join("::"))), [""; 0], "{folder}");
    }
}
