//! Creating, renaming, duplicating and deleting, written once for every kind.

use crate::base::{Definition, Fixed, Id, Point, RawId};
use crate::content::*;
use derive_visitor::{Drive, DriveMut, visitor_enter_fn, visitor_enter_fn_mut};
use std::collections::{HashMap, HashSet};

/// What a new project holds: its settings, the four usual stats, and a world with an unpainted home.
pub fn new_project(name: &str) -> Content {
    let mut content = Content::default();
    let stats = [
        ("Health", [232, 84, 92], 0, 0, WhenEmpty::EndsGame),
        ("Hunger", [240, 164, 72], 2500, 0, WhenEmpty::Hurts),
        ("Stamina", [124, 204, 96], 0, 40, WhenEmpty::Slows),
        ("Thirst", [84, 172, 240], 4000, 0, WhenEmpty::Hurts),
    ];
    for (name, colour, per_minute, per_tile, when_empty) in stats {
        let [loss_per_minute, loss_per_tile] = [per_minute, per_tile].map(Fixed::from_thousandths);
        let loss_per_action = Fixed::whole(if when_empty == WhenEmpty::Slows { 2 } else { 0 });
        add(
            &mut content,
            name,
            Stat {
                colour: Colour(colour),
                loss_per_minute,
                loss_per_tile,
                loss_per_action,
                when_empty,
                ..Stat::default()
            },
        );
    }
    let level = add(&mut content, "Home", Level::default());
    let first_world =
        add(&mut content, "World", World { home: vec![LevelCell { at: Point::new(2, 2), level }], ..World::default() });
    name_game(&mut content, name);
    content.get_mut(Game::ID).into_iter().for_each(|game| game.first_world = first_world);
    content
}

/// Names the project. One whose settings are missing gets the defaults, since no project can be saved without.
pub fn name_game(content: &mut Content, name: &str) {
    let blank = || Document {
        format: FORMAT,
        id: Game::ID.raw(),
        key: "game".into(),
        name: String::new(),
        note: String::new(),
        body: Game::DEFAULT.into(),
    };
    let game = content.document(Game::ID).map_or_else(blank, |game| Document::clone(game));
    content.insert(Document { name: name.into(), ..game });
}

pub fn add<T: Data>(content: &mut Content, name: &str, data: T) -> Id<T> {
    Id::from_raw(add_body(content, name, data.into()).id)
}

/// Adds a document, and gives foods and stats the next free number, and new characters the next colour.
fn add_body(content: &mut Content, name: &str, mut body: Body) -> Handle {
    match &mut body {
        Body::Food(food) => food.number = 0,
        Body::Stat(stat) => {
            stat.order = content.all::<Stat>().map(|stat| stat.order).max().unwrap_or(0).saturating_add(1)
        }
        Body::Character(character) if *character == Character::default() => {
            const COLOURS: [[u8; 3]; 6] =
                [[240, 190, 110], [130, 200, 250], [170, 220, 110], [250, 150, 160], [200, 165, 255], [110, 220, 200]];
            character.colour = Colour(COLOURS[content.all::<Character>().count() % COLOURS.len()]);
        }
        _ => {}
    }
    let document = unfiled(name, body);
    let handle = document.handle();
    file_all(content, vec![document]);
    handle
}

/// A document that has no key yet.
pub fn unfiled(name: &str, body: Body) -> Document {
    Document { format: FORMAT, id: RawId::random(), key: String::new(), name: name.into(), note: String::new(), body }
}

/// Adds new documents of one kind, giving each a key, and each food without a number the next free one.
pub fn file_all(content: &mut Content, documents: Vec<Document>) {
    let Some(kind) = documents.first().map(|document| document.body.kind()) else { return };
    let existing = || content.of_kind(kind).map(AsRef::as_ref);
    let mut keys: HashSet<_> = existing().map(|document| document.key.clone()).collect();
    let numbers = existing().chain(&documents).filter_map(|document| Some(document.view::<Food>()?.number));
    let (mut last_number, mut next_suffix) = (numbers.max().unwrap_or(0), HashMap::new());
    for mut document in documents {
        let stem = slug_of(&document.name, kind);
        document.key.clone_from(&stem);
        while !keys.insert(document.key.clone()) {
            document.key =
                format!("{stem}-{}", next_suffix.entry(stem.clone()).and_modify(|last| *last += 1).or_insert(2));
        }
        if let Body::Food(food @ Food { number: 0, .. }) = &mut document.body {
            last_number = last_number.saturating_add(1);
            food.number = last_number;
        }
        content.insert(document);
    }
}

/// Adds a blank document. Without a name it is called "Level", "Level 2" and so on.
pub fn create(content: &mut Content, kind: Kind, name: Option<&str>) -> Handle {
    let mut body = kind.blank();
    if let (Body::Level(level), Some(world)) = (&mut body, content.get(content.game().first_world)) {
        level.bounds.size = world.cell_size;
        if let Some(home) = world.home.first().and_then(|cell| content.get(cell.level)) {
            (level.tile_size, level.orientation) = (home.tile_size, home.orientation);
        }
    }
    let name = name.map_or_else(|| free_name(content, kind, &capitalised(kind.noun())), Into::into);
    add_body(content, &name, body)
}

/// The name, with a number after it if another of the kind has it.
pub fn free_name(content: &Content, kind: Kind, name: &str) -> String {
    first_free(name, ' ', &content.of_kind(kind).map(|document| document.name.as_str()).collect())
}

/// `stem`, or else `stem` with the first number that makes it new.
pub fn first_free(stem: &str, separator: char, taken: &HashSet<&str>) -> String {
    let mut candidates =
        std::iter::once(stem.to_owned()).chain((2..).map(|number| format!("{stem}{separator}{number}")));
    candidates.find(|candidate| !taken.contains(candidate.as_str())).unwrap_or_default()
}

/// Lower-case letters, digits and hyphens, short enough for any file system.
pub fn slug_of(text: &str, kind: Kind) -> String {
    let slug: String = slug::slugify(text).chars().take(60).collect();
    if slug.is_empty() { kind.slug() } else { slug.trim_end_matches('-').into() }
}

/// A key made from `text` that no other document of the kind has.
pub fn free_key(content: &Content, owner: Handle, text: &str) -> String {
    let others = content.of_kind(owner.kind).filter(|document| document.id != owner.id);
    first_free(&slug_of(text, owner.kind), '-', &others.map(|document| document.key.as_str()).collect())
}

/// Renames a document. While it is new, nothing outside can know its key, so a key made from the name follows.
pub fn rename(content: &mut Content, handle: Handle, name: &str, is_new: bool) {
    let follows = |document: &Document| {
        let suffix = document.key.strip_prefix(&slug_of(&document.name, handle.kind));
        suffix.is_some_and(|suffix| suffix.chars().all(|letter| letter == '-' || letter.is_ascii_digit()))
    };
    let key = free_key(content, handle, name);
    if let Some(document) = content.document_mut(handle) {
        if is_new && handle.kind != Kind::Game && follows(document) {
            document.key = key;
        }
        document.name = name.into();
    }
}

/// Gives every part defined in `value` a new id, and keeps the links between those parts. Returns
/// `renewed` with the new ids added.
pub fn renew_parts<T: Drive + DriveMut>(value: &mut T, mut renewed: HashMap<RawId, RawId>) -> HashMap<RawId, RawId> {
    value.drive(&mut visitor_enter_fn(|part: &Definition| _ = renewed.insert(part.0, RawId::random())));
    value.drive_mut(&mut visitor_enter_fn_mut(|id: &mut RawId| *id = renewed.get(id).copied().unwrap_or(*id)));
    renewed
}

/// Copies a document. The copy has its own parts, and where the original refers to itself so does the copy. A
/// quest's dialogues and pickups count as its parts.
pub fn duplicate(content: &mut Content, handle: Handle) -> Option<Handle> {
    let original = content.document(handle).filter(|_| handle.kind != Kind::Game)?.clone();
    let talks: std::collections::BTreeSet<_> = original
        .view::<Quest>()
        .into_iter()
        .flat_map(|quest| quest.data.talks())
        .map(|(_, dialogue)| dialogue)
        .collect();
    let originals: Vec<_> = [&original]
        .into_iter()
        .chain(talks.iter().filter_map(|dialogue| content.document(*dialogue)))
        .cloned()
        .collect();
    let mut add_copy = |original: &std::sync::Arc<Document>| {
        add_body(
            content,
            &free_name(content, original.body.kind(), &format!("{} copy", original.name)),
            original.body.clone(),
        )
    };
    let copies: Vec<_> = originals.iter().map(&mut add_copy).collect();
    let mut renewed: HashMap<_, _> =
        originals.iter().zip(&copies).map(|(original, copy)| (original.id, copy.id)).collect();
    for (original, copy) in originals.iter().zip(&copies) {
        let document = content.document_mut(*copy)?;
        document.note.clone_from(&original.note);
        renewed = renew_parts(&mut document.body, renewed);
    }
    for level in content.clone().all::<Level>() {
        for (index, objects) in
            level.layers.iter().enumerate().filter_map(|(index, layer)| Some((index, layer.objects()?)))
        {
            let counts = |object: &Object| {
                object.pickup().and_then(|pickup| pickup.counts_for).is_some_and(|step| step.quest.raw() == handle.id)
            };
            for mut pickup in objects.iter().map(|(_, object)| object).filter(|object| counts(object)).cloned() {
                pickup.drive_mut(&mut visitor_enter_fn_mut(|id: &mut RawId| {
                    *id = renewed.get(id).copied().unwrap_or(*id)
                }));
                content.get_mut(level.id)?.layers[index].objects_mut()?.add(pickup);
            }
        }
    }
    copies.first().copied()
}

/// Whether references to one of these can simply be pointed at another: none names a part inside it.
pub fn is_replaceable(kind: Kind) -> bool {
    !matches!(kind, Kind::Tileset | Kind::ObjectType | Kind::Game)
}

/// Deletes a document. References to it go to `replacement`, or else stay and show up as problems.
pub fn delete(content: &mut Content, handle: Handle, replacement: Option<Handle>) {
    if handle.kind == Kind::Game {
        return;
    }
    content.remove(handle);
    let Some(replacement) = replacement else { return };
    for document in content.clone().documents() {
        let mut refers = false;
        document
            .body
            .drive(&mut visitor_enter_fn(|reference: &crate::base::Reference| refers |= reference.id == handle.id));
        document.body.for_each_text(|_, stored| refers |= text::shown_in(stored).any(|id| id == handle.id));
        if let Some(document) = refers.then(|| content.document_mut(document.handle())).flatten() {
            document.body.drive_mut(&mut visitor_enter_fn_mut(|stored: &mut String| {
                *stored = text::with_replaced(stored, handle.id, replacement.id)
            }));
            document.body.drive_mut(&mut visitor_enter_fn_mut(|id: &mut RawId| {
                if *id == handle.id {
                    *id = replacement.id;
                }
            }));
        }
    }
}

/// Copies another project's tilesets with their images, and its player's pictures if this one has none.
pub fn adopt_art(content: &mut Content, from: &Content) {
    for document in from.of_kind(Kind::Tileset) {
        if content.document(document.handle()).is_none() {
            content.assets.extend(
                document.assets().into_iter().filter_map(|image| Some((image, from.assets.get(&image)?.clone()))),
            );
            content.insert(Document {
                key: free_key(content, document.handle(), &document.key),
                ..Document::clone(document)
            });
        }
    }
    if let Some(game) = content.get_mut(Game::ID).filter(|game| game.player.sprite.is_none()) {
        game.player = Player { speed: game.player.speed, ..from.game().player.clone() };
    }
}
