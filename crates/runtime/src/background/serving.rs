//! The Worker's side of a run.

use std::ops::ControlFlow;

use vivarium_engine::timeline::Mirror;

use super::protocol::{Reply, Request};
use super::run::{Aim, Stepping};
use crate::pool::encode;
use crate::stepper::Stepper;

#[derive(Default)]
pub struct SteppingServer {
    mirror: Mirror,
    /// The run in progress, or else the last, whose engine the next takes over.
    stepping: Option<Stepping>,
    /// `None` between runs.
    aim: Option<Aim>,
    is_report_unread: bool,
}

impl SteppingServer {
    pub fn is_busy(&self) -> bool {
        self.aim.is_some()
    }

    /// Carries out a request, which may have a reply. Those for a run that has ended are passed over.
    pub fn receive(&mut self, request: Request) -> Option<Vec<u8>> {
        match request {
            Request::Start(packed, goal) => {
                let mut timeline = self.mirror.unpack(*packed).expect("the two sides take turns");
                let mut stepper = Stepper::default();
                if let Some(last) = self.stepping.take() {
                    timeline.reuse_engine(last.timeline);
                    stepper = last.stepper;
                }
                self.stepping = Some(Stepping::new(timeline, stepper));
                (self.aim, self.is_report_unread) = (Some(Aim::at(Some(goal))), false);
            }
            Request::Aim(goal) => self.aim = self.aim.map(|_| Aim::at(goal)),
            Request::ReportRead(time) => {
                self.stepping.as_mut()?.report_cost += time;
                self.is_report_unread = false;
            }
            Request::Outdate => return self.aim.take().map(|_| encode(&Reply::End(None, None))),
        }
        None
    }

    /// Works for a moment, which may bring a reply.
    pub fn work(&mut self) -> Option<Vec<u8>> {
        let (stepping, aim, mut reply) = (self.stepping.as_mut()?, self.aim?, None);
        if let ControlFlow::Break(limit) = stepping.work(aim, &|| false) {
            self.aim = None;
            let packed = self.mirror.pack(&stepping.timeline);
            reply = Some(encode(&Reply::End(Some(packed.into()), limit)));
        } else if !self.is_report_unread {
            stepping.report_if_due(aim, |timeline| {
                reply = Some(encode(&Reply::Report(self.mirror.pack(timeline).into())));
                self.is_report_unread = true;
            });
        }
        reply
    }
}
