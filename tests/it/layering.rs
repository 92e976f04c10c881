//! Each module leans only on those before it, and only the last few know of the GUI.

use crate::fixtures::files_in;

const ORDER: &[&str] = &[
    "base", "content", "sim", "pack", "edit", "check", "prove", "balance", "table", "store", "render", "formats", "ui",
    "panels", "app", "cli",
];

#[test]
fn no_module_uses_a_later_one() {
    let first_with_gui = ORDER.iter().position(|module| *module == "ui").unwrap();
    for (index, module) in ORDER.iter().enumerate() {
        let later = ORDER[index + 1..].iter().map(|later| format!("crate::{later}"));
        let forbidden: Vec<_> = later.chain((index < first_with_gui).then(|| "egui".into())).collect();
        for (path, bytes) in files_in(&std::path::Path::new("src").join(module)) {
            let text = String::from_utf8(bytes).unwrap();
            assert_eq!(forbidden.iter().find(|word| text.contains(*word)), None, "in {module}/{}", path.display());
        }
    }
}
