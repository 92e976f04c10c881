//! Writes a level with one tileset as a Tiled map, so that both programs can be given the same work.

use questloom::content::*;
use std::fmt::Write;
use std::path::Path;

/// Writes `map.tmx` and `sheet.png`.
pub fn write(folder: &Path, content: &Content, level: &Level) {
    let tileset = content.get(level.legend.iter().next().unwrap().1).unwrap();
    let (sheet, tile, size) = (tileset.sheet.unwrap(), tileset.slicing.tile_size, level.bounds.size);
    std::fs::write(folder.join("sheet.png"), &content.assets[&sheet.image]).unwrap();
    let dimensions = format!(r#"width="{}" height="{}""#, size.width, size.height);
    let mut map = format!(
        r#"<map version="1.10" orientation="{}" {dimensions} tilewidth="{}" tileheight="{}">
<tileset firstgid="1" name="sheet" tilewidth="{}" tileheight="{}"><image source="sheet.png"/></tileset>"#,
        level.orientation.label().to_lowercase(),
        level.tile_size.width,
        level.tile_size.height,
        tile.width,
        tile.height,
    );
    for (layer, grid) in level.layers.iter().filter_map(|layer| Some((layer, layer.grid()?))) {
        let (opacity, [red, green, blue]) = (layer.look.opacity, layer.look.tint.0);
        write!(map, r##"<layer {dimensions} opacity="{opacity}" tintcolor="#{red:02x}{green:02x}{blue:02x}"><data encoding="csv">"##).unwrap();
        for cell in level.bounds.points().map(|at| grid.get(at)) {
            let flips = [cell.flips().horizontal, cell.flips().vertical, cell.flips().diagonal]
                .iter()
                .fold(0, |bits, flip| bits << 1 | u32::from(*flip));
            write!(map, "{},", if cell.is_empty() { 0 } else { (flips << 29) + cell.number() + 1 }).unwrap();
        }
        map.pop();
        map += "</data></layer>\n";
    }
    std::fs::write(folder.join("map.tmx"), map + "</map>").unwrap();
}
