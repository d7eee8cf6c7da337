//! The annotation tools, and the annotation that they have in hand.

use bevy::prelude::*;
use vivarium_engine::Cell;
use vivarium_engine::annotations::{Annotation, Shape};

use crate::game::core::{
    AddEscape, BranchSwapped, Editor, GameSystems, Notices, Replaced, Tool, ToolKind, Tools,
    UseTool, Workspace,
};
use crate::game::features::selection::EditSelection;
use crate::game::shell::HideSheet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chosen>()
        .add_observer(amend)
        .add_observer(|edit: On<EditSelection>, mut commands: Commands| {
            if *edit == EditSelection::Delete {
                commands.trigger(Amend::Remove);
            }
        })
        .add_observer(take_up_tool)
        .add_observer(put_tool_down)
        .add_observer(|_: On<BranchSwapped>, mut chosen: ResMut<Chosen>| chosen.forget())
        .add_observer(|_: On<Replaced>, mut chosen: ResMut<Chosen>, mut commands: Commands| {
            chosen.forget();
            commands.trigger(Finish);
        })
        .add_systems(Update, note_other_tool.in_set(GameSystems::Work))
        .on_escape(|world| is_annotating(world.resource()), Finish)
        .on_escape(|world| world.resource::<Chosen>().index.is_some(), Amend::LetGo);
}

pub const LABEL: Tool = Tool { id: "label-tool", kind: ToolKind::Places };
pub const ARROW: Tool = Tool { id: "arrow-tool", kind: ToolKind::Places };
pub const BOX: Tool = Tool { id: "box-tool", kind: ToolKind::Places };

pub fn is_annotating(tools: &Tools) -> bool {
    [LABEL, ARROW, BOX].contains(&tools.active())
}

/// The annotation that is being edited.
#[derive(Resource, Default)]
pub struct Chosen {
    pub index: Option<usize>,
    /// Whether it is a new label, whose text is to be typed over.
    pub(super) is_new: bool,
    pub(super) drag: Option<Drag>,
    /// The undo step that a drag, or typing, has begun.
    pub(super) branch: Option<u64>,
    /// The tool to go back to.
    other_tool: Tool,
}

#[derive(Clone)]
pub(super) enum Drag {
    Making(Cell),
    /// The annotation as it was, and which of its points moves if not all do.
    Moving {
        from: Cell,
        original: Box<Annotation>,
        point: Option<usize>,
    },
}

/// A change to the chosen annotation.
#[derive(Event, Clone)]
pub(super) enum Amend {
    /// Part of the same undo step as the typing before it.
    Text(String),
    Replace(Box<Annotation>),
    Remove,
    LetGo,
}

/// Goes back to the tool that was in use before.
#[derive(Event, Clone)]
pub(super) struct Finish;

impl Chosen {
    pub(super) fn of<'a>(&self, annotations: &'a [Annotation]) -> Option<&'a Annotation> {
        annotations.get(self.index?)
    }

    /// Puts `annotation` in the chosen one's place, or else adds it and chooses it.
    pub(super) fn put(&mut self, annotation: Annotation, editor: &mut Editor) {
        let count = editor.details().markup.annotations.len();
        let index = self.index.filter(|&index| index < count).unwrap_or(count);
        let is_done = editor.edit_markup(&mut self.branch, |markup| {
            markup.annotations.splice(index..count.min(index + 1), [annotation]);
        });
        self.index = if is_done { Some(index) } else { self.index };
    }

    fn remove(&mut self, editor: &mut Editor) {
        if let Some(index) =
            self.index.take().filter(|&it| it < editor.details().markup.annotations.len())
        {
            editor.edit_markup(&mut self.branch, |markup| _ = markup.annotations.remove(index));
        }
    }

    /// A label that is left with no text of its own goes.
    pub(super) fn let_go(&mut self, editor: &mut Editor) {
        let text = self.of(&editor.details().markup.annotations).and_then(Annotation::text);
        let stand_in = editor.notices.translations.get("new-label");
        if text.is_some_and(|text| {
            text.trim().is_empty() || (self.branch.is_some() && text == stand_in)
        }) {
            self.remove(editor);
        }
        self.forget();
    }

    pub(super) fn forget(&mut self) {
        *self = Self { other_tool: self.other_tool, ..default() };
    }
}

fn amend(amend: On<Amend>, mut chosen: ResMut<Chosen>, mut editor: Editor) {
    let Some(mut annotation) = chosen.of(&editor.details().markup.annotations).cloned() else {
        return chosen.let_go(&mut editor);
    };
    match (amend.event().clone(), &mut annotation.shape) {
        (Amend::Text(new), Shape::Label { text, .. }) => {
            *text = new;
            chosen.put(annotation, &mut editor);
        }
        (Amend::Text(_), _) => {}
        (Amend::Replace(new), _) => {
            chosen.branch = None;
            chosen.put(*new, &mut editor);
            chosen.branch = None;
        }
        (Amend::Remove, _) => {
            // The Delete key has asked the selection too.
            editor.notices.withdraw("select-first");
            chosen.branch = None;
            chosen.remove(&mut editor);
        }
        (Amend::LetGo, _) => chosen.let_go(&mut editor),
    }
}

fn take_up_tool(
    tool: On<UseTool>,
    workspace: Res<Workspace>,
    mut notices: Notices,
    mut commands: Commands,
) {
    commands.trigger(Amend::LetGo);
    if ![LABEL, ARROW, BOX].contains(&tool.0) {
        return;
    }
    if workspace.in_challenge() {
        notices.say("not-while-guarded", &[]);
        return commands.trigger(Finish);
    }
    commands.trigger(EditSelection::Deselect);
    commands.trigger(HideSheet);
}

fn note_other_tool(tools: Res<Tools>, mut chosen: ResMut<Chosen>) {
    if ![LABEL, ARROW, BOX].contains(&tools.chosen) {
        chosen.other_tool = tools.chosen;
    }
}

fn put_tool_down(_: On<Finish>, tools: Res<Tools>, chosen: Res<Chosen>, mut commands: Commands) {
    if is_annotating(&tools) {
        commands.trigger(UseTool(chosen.other_tool));
    }
}
