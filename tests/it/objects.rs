//! The designer's own objects, through the window.

use crate::fixtures::{home, put_object, with_tiles};
use crate::window::Window;
use egui::{Event, Key, Modifiers};
use questloom::base::{Fixed, Point, Position};
use questloom::content::*;
use questloom::edit::documents;

fn objects(window: &Window) -> Vec<Object> {
    let mut objects: Vec<_> = window.level().objects().map(|(_, object)| object.clone()).collect();
    objects.sort_by_key(|object| object.at);
    objects
}

fn cells(window: &Window) -> Vec<(i32, i32)> {
    objects(window).iter().map(|object| object.at.cell().into()).collect()
}

fn corner(x: i32, y: i32) -> Position {
    Position::corner_of(Point::new(x, y))
}

fn placing(shape: ShapeKind) -> Window {
    let (mut content, _) = with_tiles();
    documents::add(&mut content, "Zone", ObjectType { shape, ..ObjectType::default() });
    let mut window = Window::editing(content);
    window.clicks(&["Objects", "Place Zone"]);
    window
}

#[test]
fn fields_are_defined_filled_in_and_point_at_other_objects() {
    let mut window = Window::editing(with_tiles().0);
    window.create("object type", "Lever");
    window.clicks(&["Add a field", "Number"]);
    window.fill("Name of field 1", "Force");
    window.clicks(&["Add a field", "Another object", "A list"]);
    window.fill("Name of field 2", "Opens");
    window.click("Place in a level");
    window.stroke(&[(2, 2)]);
    window.stroke(&[(8, 5)]);
    window.key(Key::Escape);

    window.stroke(&[(2, 2)]);
    window.fill("Force", "250");
    window.clicks(&["Add an entry", "Opens"]);
    window.stroke(&[(8, 5)]);
    let (level, fields) = (window.level(), window.named::<ObjectType>("Lever").1.fields);
    let target = level.objects().find(|(_, object)| object.at.cell() == Point::new(8, 5)).unwrap().0;
    let Role::Custom { values, .. } = &objects(&window)[0].role else { panic!("it is a lever") };
    assert_eq!(fields[0].value_in(values), &FieldValue::Number(Fixed::whole(100)), "the range holds");
    assert_eq!(fields[1].value_in(values), &FieldValue::List(vec![FieldValue::Object(Some(target))]));

    // Copies that are made together point at each other, not at the originals.
    window.ctrl(Key::A);
    window.ctrl(Key::D);
    let level = window.level();
    let copy = level.objects().find(|(_, object)| object.at.cell() == Point::new(9, 6)).unwrap().0;
    let Role::Custom { values, .. } = &objects(&window)[1].role else { panic!("it is a lever") };
    assert_eq!(fields[1].value_in(values), &FieldValue::List(vec![FieldValue::Object(Some(copy))]));
}

#[test]
fn boxes_are_dragged_out_and_reshaped() {
    for (kind, shape) in [(ShapeKind::Rectangle, Shape::Rectangle as fn(_) -> _), (ShapeKind::Ellipse, Shape::Ellipse)]
    {
        let mut window = placing(kind);
        window.drag(&[window.spot(6.1, 4.9), window.spot(2.2, 1.8)]);
        assert_eq!((objects(&window)[0].at, &objects(&window)[0].shape), (corner(2, 2), &shape(corner(4, 3))));
        window.key(Key::V);
        window.drag(&[window.spot(6.0, 5.0), window.spot(7.0, 7.0), window.spot(9.0, 8.0)]);
        assert_eq!(objects(&window)[0].shape, shape(corner(7, 6)));
    }
}

#[test]
fn paths_and_polygons_are_drawn_and_edited_corner_by_corner() {
    for (kind, shape) in [(ShapeKind::Polygon, Shape::Polygon as fn(_) -> _), (ShapeKind::Path, Shape::Path)] {
        let mut window = placing(kind);
        for (x, y) in [(2.0, 2.0), (8.0, 2.0), (8.0, 6.0)] {
            window.drag(&[window.spot(x, y)]);
        }
        window.key(Key::Enter);
        window.key(Key::V);
        window.double_click(window.spot(5.0, 2.0));
        window.drag(&[window.spot(5.0, 2.0), window.spot(5.0, 1.0)]);
        window.drag_with(egui::PointerButton::Secondary, &[window.spot(8.0, 2.0)]);
        assert_eq!(objects(&window)[0].shape, shape(vec![corner(0, 0), corner(3, -1), corner(6, 4)]));
    }
}

#[test]
fn objects_snap_and_several_move_copy_and_go_together() {
    let mut window = placing(ShapeKind::Point);
    window.drag(&[window.spot(1.2, 1.9)]);
    assert_eq!(objects(&window)[0].at, Position::centre_of(Point::new(1, 1)));
    window.clicks(&["Snapping", "Snap to half cells"]);
    window.drag(&[window.spot(3.1, 1.4)]);
    assert_eq!(objects(&window)[1].at, Position::nearest(3.0, 1.5));
    window.stroke(&[(7, 7)]);

    window.key(Key::V);
    window.stroke(&[(0, 0), (5, 3)]);
    window.stroke(&[(1, 1), (2, 2), (3, 4)]);
    assert_eq!(cells(&window), [(3, 4), (5, 4), (7, 7)]);
    window.send(Event::Copy);
    window.hover(window.cell(10, 10));
    window.send(Event::Paste("anything".into()));
    window.key(Key::ArrowRight);
    assert_eq!(cells(&window), [(3, 4), (5, 4), (7, 7), (11, 10), (13, 10)]);
    window.holding(Modifiers::SHIFT, |window| window.stroke(&[(7, 7)]));
    window.key(Key::Delete);
    assert_eq!(cells(&window), [(3, 4), (5, 4)]);
}

#[test]
fn content_is_dragged_into_a_level_and_a_pickup_joins_its_collection() {
    let (mut content, _) = with_tiles();
    let (level, item) = (home(&content), ItemRef::Item(documents::add(&mut content, "Sack", Item::default())));
    let role = Role::Pickup(Pickup { item, counts_for: Some(StepRef::default()), effects: Vec::new() });
    put_object(&mut content, level, 1, 1, role.clone());
    let mut window = Window::editing(content);
    window.drag(&[window.rect("Item Sack").center(), window.cell(2, 2), window.cell(4, 3)]);
    assert_eq!(objects(&window)[1], Object::new(Position::centre_of(Point::new(4, 3)), role));
}
