//! Layers, which in the game are its tabs.

use pyo3::prelude::*;
use vivarium_engine::Scene;
use vivarium_runtime::MOST_TABS;

use crate::golly::failure::failure;
use crate::golly::session::{Layer, Session, Universe, change, session};

calls!(
    addlayer, clone, duplicate, dellayer, movelayer, setlayer, getlayer, numlayers, maxlayers,
    setname, getname
);

/// Adds an empty layer with the same rule after this one, goes to it and returns its index.
#[pyfunction]
fn addlayer() -> PyResult<usize> {
    change(|session| {
        let scene = Scene { rule: session.rule().clone(), ..Scene::default() };
        let universe = Universe::new(scene, session.settings().algorithm);
        let index = insert(session, Some(universe))?;
        session.layer().name.clear();
        Ok(index)
    })
}

/// Like `addlayer`, but the two layers share their cells from now on.
#[pyfunction]
fn clone() -> PyResult<usize> {
    change(|session| insert(session, None))
}

/// Like `addlayer`, but the new layer is a copy of this one.
#[pyfunction]
fn duplicate() -> PyResult<usize> {
    change(|session| {
        let old = session.universe();
        let (board, settings) = (old.board.duplicate(), old.settings.clone());
        let copy = Universe { board, settings, origin: old.origin.clone(), ..*old };
        insert(session, Some(copy))
    })
}

/// Adds a layer on `universe`, or else on the current one.
fn insert(session: &mut Session, universe: Option<Universe>) -> PyResult<usize> {
    if session.layers.len() >= MOST_TABS {
        return Err(failure(format_args!("there can be no more than {MOST_TABS} layers")));
    }
    let mut layer = Layer { id: session.next_id, ..session.layer().clone() };
    if let Some(universe) = universe {
        layer.universe = layer.id;
        session.universes.insert(layer.id, universe);
    }
    session.next_id += 1;
    session.current += 1;
    session.layers.insert(session.current, layer);
    Ok(session.current)
}

/// Deletes this layer, and goes to the one before it if there is one.
#[pyfunction]
fn dellayer() -> PyResult<()> {
    change(|session| {
        if session.layers.len() == 1 {
            return Err(failure("the only layer cannot be deleted"));
        }
        session.layers.remove(session.current);
        session.current = session.current.saturating_sub(1);
        session.universes.retain(|id, _| session.layers.iter().any(|it| it.universe == *id));
        Ok(())
    })
}

/// Moves a layer to another index, and goes to it.
#[pyfunction]
#[pyo3(signature = (source, target, /))]
fn movelayer(source: i64, target: i64) -> PyResult<()> {
    change(|session| {
        let (source, target) = (checked(session, Some(source))?, checked(session, Some(target))?);
        let layer = session.layers.remove(source);
        session.layers.insert(target, layer);
        session.current = target;
        Ok(())
    })
}

/// Goes to a layer.
#[pyfunction]
#[pyo3(signature = (index, /))]
fn setlayer(index: i64) -> PyResult<()> {
    change(|session| checked(session, Some(index)).map(|index| session.current = index))
}

/// The index of the current layer.
#[pyfunction]
fn getlayer() -> PyResult<usize> {
    Ok(session()?.current)
}

/// The number of layers.
#[pyfunction]
fn numlayers() -> PyResult<usize> {
    Ok(session()?.layers.len())
}

/// The most layers that there can be.
#[pyfunction]
fn maxlayers() -> usize {
    MOST_TABS
}

/// Names the current layer, or the one at `index`. An empty name changes nothing.
#[pyfunction]
#[pyo3(signature = (name, index=None, /))]
fn setname(name: String, index: Option<i64>) -> PyResult<()> {
    change(|session| {
        let index = checked(session, index)?;
        if !name.is_empty() {
            session.layers[index].name = name;
        }
        Ok(())
    })
}

/// The name of the current layer, or of the one at `index`.
#[pyfunction]
#[pyo3(signature = (index=None, /))]
fn getname(index: Option<i64>) -> PyResult<String> {
    let session = session()?;
    let name = &session.layers[checked(&session, index)?].name;
    Ok(if name.is_empty() { "untitled" } else { name }.into())
}

fn checked(session: &Session, index: Option<i64>) -> PyResult<usize> {
    let Some(index) = index else { return Ok(session.current) };
    let found = usize::try_from(index).ok().filter(|&index| index < session.layers.len());
    found.ok_or_else(|| failure(format_args!("there is no layer {index}")))
}
