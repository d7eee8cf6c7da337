//! Analysis, searches and pictures.

mod census;
mod collisions;
mod finder;
mod identify;
mod notebook;
mod pictures;
mod results;
mod series;
mod soups;

use pyo3::prelude::*;

pub fn register(module: &Bound<PyModule>) -> PyResult<()> {
    macro_rules! add {
        ($($function:path),*) => { $(module.add_function(wrap_pyfunction!($function, module)?)?;)* };
    }
    add!(identify::identify, identify::identify_many, identify::rule_range);
    add!(census::census, census::census_many, series::series, soups::soup, soups::search);
    add!(collisions::collide, collisions::collisions_that_make, collisions::recipes);
    add!(finder::find, finder::parent, finder::complete, finder::catalysts);
    add!(pictures::render, notebook::notebook_files);
    Ok(())
}
