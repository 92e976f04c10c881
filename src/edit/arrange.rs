//! Laying a graph out from left to right, on request.

use crate::base::{Point, Size};

const GAP: Point = Point::new(60, 30);

/// Places boxes, given each one's size and the indices that it leads to. Earlier boxes that nothing leads to come first.
///
/// A box goes one column after the last of those that lead to it, leaving out wires that close a loop, and as near
/// as it can to the height of the first.
pub fn arrange(boxes: &[(Size, Vec<usize>)]) -> Vec<Point> {
    let mut is_led_to = vec![false; boxes.len()];
    boxes.iter().flat_map(|(_, targets)| targets).for_each(|target| is_led_to[*target] = true);
    let roots = (0..boxes.len()).filter(|index| !is_led_to[*index]).chain(0..boxes.len());

    // Depth first, without recursion: a long dialogue would overflow the stack.
    let (mut entered, mut left, mut is_seen) = (Vec::new(), Vec::new(), vec![false; boxes.len()]);
    for root in roots {
        let mut path = Vec::from_iter((!std::mem::replace(&mut is_seen[root], true)).then_some((root, 0)));
        entered.extend(path.iter().map(|_| (root, None)));
        while let Some((index, visited)) = path.pop() {
            let Some(target) = boxes[index].1.get(visited).copied() else {
                left.push(index);
                continue;
            };
            path.push((index, visited + 1));
            if !std::mem::replace(&mut is_seen[target], true) {
                entered.push((target, Some(index)));
                path.push((target, 0));
            }
        }
    }

    let (mut columns, mut is_settled) = (vec![0; boxes.len()], vec![false; boxes.len()]);
    for index in left.into_iter().rev() {
        is_settled[index] = true;
        for target in boxes[index].1.iter().filter(|target| !is_settled[**target]) {
            columns[*target] = columns[*target].max(columns[index] + 1);
        }
    }
    let mut widths = vec![0; boxes.len()];
    boxes.iter().zip(&columns).for_each(|((size, _), column)| widths[*column] = size.width.max(widths[*column]));
    let lefts: Vec<i32> = widths
        .iter()
        .scan(0, |x: &mut i32, width| Some(std::mem::replace(x, (*x + width + GAP.x).min(1_000_000))))
        .collect();

    let (mut places, mut floors, mut lowest) = (vec![Point::ZERO; boxes.len()], vec![0; boxes.len()], 0);
    for (index, parent) in entered {
        let y = floors[columns[index]].max(parent.map_or(lowest, |parent: usize| places[parent].y)).min(1_000_000);
        places[index] = Point::new(lefts[columns[index]], y);
        floors[columns[index]] = (y + boxes[index].0.height + GAP.y + 9) / 10 * 10;
        lowest = lowest.max(floors[columns[index]]);
    }
    places
}
