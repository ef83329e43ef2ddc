//! Generates `NAME.rs` from each `grammars/NAME.txt`.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=grammars");
    for entry in fs::read_dir("grammars")? {
        let path = entry?.path();
        let rust = pyrowan::Grammar::generate(&fs::read_to_string(&path)?)
            .map_err(|errors| format!("{}: {errors}", path.display()))?;
        let name = path.with_extension("rs");
        fs::write(Path::new(&env::var("OUT_DIR")?).join(name.strip_prefix("grammars")?), rust)?;
    }
    Ok(())
}
