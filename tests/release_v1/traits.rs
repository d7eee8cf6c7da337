//! The traits that each public type implements, checked at compile time.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;
use vivarium::library::BuiltIn;
use vivarium::life::analysis::{Census, GaveUp, Identity, Kind, Motion, Tally};
use vivarium::life::format::{Format, Opened, ReadError, Warning, WriteError, Written};
use vivarium::life::{
    Behaviour, Budget, Camera, Cell, CountError, EngineKind, Grid, Halt, Limit, Neighbourhood,
    Options, Pattern, Progress, Rect, Rule, RuleError, Scene, Simulation, Statistics, Transform,
    Turnover,
};
use vivarium::picture::{Film, Picture, PictureError};

macro_rules! implements {
    ([$($type:ty),+]: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            $(check::<$type>();)+
        };
    };
}

/// What every public type but `Budget` and `Simulation` implements.
trait Value: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Value for T {}

implements!([Simulation]: Send + Sync + Unpin + 'static);
implements!([Budget<'static>]: Copy + Send + Sync + Unpin);

implements!([BuiltIn, Census, Opened, Tally, Written]: Value);
implements!([Halt, Identity, Progress]: Value + PartialEq);
implements!([Scene]: Value + Default + PartialEq);
implements!([Options, Pattern, Picture, Statistics]: Value + Default + Eq);
implements!([Rule]: Value + Default + Eq + Hash + Display + FromStr<Err = RuleError>);

implements!([Film]: Value + Copy + PartialEq);
implements!([Turnover]: Value + Copy + Default + Eq);
implements!([Grid, Kind, Motion, Neighbourhood, Rect, Transform]: Value + Copy + Eq + Hash);
implements!([EngineKind]: Value + Copy + Default + Eq + Hash);
implements!([Format]: Value + Copy + Eq + Hash + Display);
implements!([Cell]: Value + Copy + Default + Ord + Hash + From<(i64, i64)>);
implements!([Behaviour]: Value + Copy + Eq + Serialize + DeserializeOwned);
implements!([Camera]: Value + Copy + PartialEq + Serialize + DeserializeOwned);

implements!([CountError, GaveUp, Limit, RuleError, Warning]: Value + PartialEq + Error);
implements!([PictureError, ReadError, WriteError]: Value + PartialEq + Error + From<Limit>);
implements!([ReadError]: From<RuleError>);
