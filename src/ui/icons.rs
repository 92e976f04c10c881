//! The interface's icons, by what they mean here. Each is a letter of the icon font.

use crate::check::Severity;
use crate::content::Kind;
use crate::prove::Verdict;
use egui_material_icons::icons as font;

pub const ADD: &str = font::ICON_ADD.codepoint;
pub const ADD_IMAGE: &str = font::ICON_ADD_PHOTO_ALTERNATE.codepoint;
pub const ANIMATION: &str = font::ICON_ANIMATION.codepoint;
pub const ARRANGE: &str = font::ICON_ACCOUNT_TREE.codepoint;
pub const BAG: &str = font::ICON_BACKPACK.codepoint;
pub const BED: &str = font::ICON_BED.codepoint;
pub const BLOCK: &str = font::ICON_BLOCK.codepoint;
pub const BRANCH: &str = font::ICON_CALL_SPLIT.codepoint;
pub const BRUSH: &str = font::ICON_BRUSH.codepoint;
pub const CALL: &str = font::ICON_U_TURN_RIGHT.codepoint;
pub const CARD: &str = font::ICON_STYLE.codepoint;
pub const CHECK: &str = font::ICON_CHECK.codepoint;
pub const CHOICES: &str = font::ICON_LIST.codepoint;
pub const CLOSE: &str = font::ICON_CLOSE.codepoint;
pub const CLOSED: &str = font::ICON_CHEVRON_RIGHT.codepoint;
pub const DELETE: &str = font::ICON_DELETE.codepoint;
pub const DICE: &str = font::ICON_CASINO.codepoint;
pub const DOOR: &str = font::ICON_DOOR_OPEN.codepoint;
pub const DOWN: &str = font::ICON_ARROW_DOWNWARD.codepoint;
pub const DROP_DOWN: &str = font::ICON_ARROW_DROP_DOWN.codepoint;
pub const DUPLICATE: &str = font::ICON_CONTENT_COPY.codepoint;
pub const EFFECT: &str = font::ICON_BOLT.codepoint;
pub const ELLIPSE: &str = font::ICON_CIRCLE.codepoint;
pub const ERASER: &str = font::ICON_INK_ERASER.codepoint;
pub const ERROR: &str = font::ICON_ERROR.codepoint;
pub const EXPORT: &str = font::ICON_PACKAGE_2.codepoint;
pub const FILL: &str = font::ICON_FORMAT_COLOR_FILL.codepoint;
pub const FINE: &str = font::ICON_CHECK_CIRCLE.codepoint;
pub const FIT: &str = font::ICON_FIT_SCREEN.codepoint;
pub const FIX: &str = font::ICON_BUILD.codepoint;
pub const FLAG: &str = font::ICON_FLAG.codepoint;
pub const FLIP_ACROSS: &str = font::ICON_SWAP_HORIZ.codepoint;
pub const FLIP_DOWN: &str = font::ICON_SWAP_VERT.codepoint;
pub const FOLDER: &str = font::ICON_FOLDER_OPEN.codepoint;
pub const GOAL: &str = font::ICON_TARGET.codepoint;
pub const GRID: &str = font::ICON_GRID_4X4.codepoint;
pub const GROUP: &str = font::ICON_FOLDER.codepoint;
pub const HIDDEN: &str = font::ICON_VISIBILITY_OFF.codepoint;
pub const HOME: &str = font::ICON_HOME.codepoint;
pub const IMAGE: &str = font::ICON_IMAGE.codepoint;
pub const IMPORT: &str = font::ICON_DOWNLOAD.codepoint;
pub const JUMP: &str = font::ICON_ARROW_OUTWARD.codepoint;
pub const KEEP: &str = font::ICON_BOOKMARK_ADD.codepoint;
pub const LAYERS: &str = font::ICON_LAYERS.codepoint;
pub const LINE: &str = font::ICON_DIAGONAL_LINE.codepoint;
pub const LOCKED: &str = font::ICON_LOCK.codepoint;
pub const MAP: &str = font::ICON_MAP.codepoint;
pub const MINIMAP: &str = font::ICON_PICTURE_IN_PICTURE.codepoint;
pub const MORE: &str = font::ICON_MORE_HORIZ.codepoint;
pub const NOTE: &str = font::ICON_STICKY_NOTE_2.codepoint;
pub const OPEN: &str = font::ICON_OPEN_IN_NEW.codepoint;
pub const OPENED: &str = font::ICON_KEYBOARD_ARROW_DOWN.codepoint;
pub const PAUSE: &str = font::ICON_PAUSE.codepoint;
pub const PICKER: &str = font::ICON_COLORIZE.codepoint;
pub const PLACE: &str = font::ICON_LOCATION_ON.codepoint;
pub const PLAY: &str = font::ICON_PLAY_ARROW.codepoint;
pub const POINTER: &str = font::ICON_ARROW_SELECTOR_TOOL.codepoint;
pub const PROOF: &str = font::ICON_VERIFIED.codepoint;
pub const RECTANGLE: &str = font::ICON_RECTANGLE.codepoint;
pub const REDO: &str = font::ICON_REDO.codepoint;
pub const RELOAD: &str = font::ICON_REFRESH.codepoint;
pub const RENAME: &str = font::ICON_EDIT.codepoint;
pub const REPLACE: &str = font::ICON_FIND_REPLACE.codepoint;
pub const RESTART: &str = font::ICON_REPLAY.codepoint;
pub const REWARD: &str = font::ICON_TROPHY.codepoint;
pub const SAVE: &str = font::ICON_SAVE.codepoint;
pub const SEARCH: &str = font::ICON_SEARCH.codepoint;
pub const SELECT: &str = font::ICON_SELECT.codepoint;
pub const SETTINGS: &str = font::ICON_TUNE.codepoint;
pub const SHOWN: &str = font::ICON_VISIBILITY.codepoint;
pub const SLICE: &str = font::ICON_CONTENT_CUT.codepoint;
pub const SOUND: &str = font::ICON_VOLUME_UP.codepoint;
pub const STEP: &str = font::ICON_SKIP_NEXT.codepoint;
pub const TALK: &str = font::ICON_CHAT.codepoint;
pub const TERRAIN: &str = font::ICON_TERRAIN.codepoint;
pub const TOUCH: &str = font::ICON_TOUCH_APP.codepoint;
pub const TURN: &str = font::ICON_ROTATE_90_DEGREES_CW.codepoint;
pub const UNDO: &str = font::ICON_UNDO.codepoint;
pub const UNLOCKED: &str = font::ICON_LOCK_OPEN.codepoint;
pub const UP: &str = font::ICON_ARROW_UPWARD.codepoint;
pub const UPLOAD: &str = font::ICON_UPLOAD.codepoint;
pub const WALK: &str = font::ICON_DIRECTIONS_WALK.codepoint;
pub const WAND: &str = font::ICON_AUTO_FIX_HIGH.codepoint;
pub const WHY: &str = font::ICON_HELP.codepoint;
pub const WARNING: &str = font::ICON_WARNING.codepoint;

pub fn of_kind(kind: Kind) -> &'static str {
    let icon = match kind {
        Kind::Game => font::ICON_SPORTS_ESPORTS,
        Kind::Level => font::ICON_LANDSCAPE,
        Kind::Tileset => font::ICON_GRID_VIEW,
        Kind::Stamp => font::ICON_APPROVAL,
        Kind::ObjectType => font::ICON_CATEGORY,
        Kind::World => font::ICON_PUBLIC,
        Kind::TileGroup => font::ICON_EXTENSION,
        Kind::Character => font::ICON_PERSON,
        Kind::Dialogue => font::ICON_CHAT,
        Kind::Quest => font::ICON_FLAG,
        Kind::Food => font::ICON_NUTRITION,
        Kind::Item => font::ICON_BACKPACK,
        Kind::ForagingSpot => font::ICON_GRASS,
        Kind::Prey => font::ICON_CRUELTY_FREE,
        Kind::Recipe => font::ICON_SKILLET,
        Kind::Scenario => font::ICON_MONITORING,
        Kind::Stat => font::ICON_FAVORITE,
        Kind::Variable => font::ICON_DATA_OBJECT,
        Kind::Cue => font::ICON_CAMPAIGN,
        Kind::Playthrough => font::ICON_MOVIE,
    };
    icon.codepoint
}

pub fn of_severity(severity: Severity) -> &'static str {
    if severity == Severity::Warning { WARNING } else { ERROR }
}

pub fn of_verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Impossible => BLOCK,
        Verdict::CanGetStuck => BRANCH,
        Verdict::NotSure => WHY,
        Verdict::Finishable => PROOF,
    }
}
