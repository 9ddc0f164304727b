//! The crate's build script. It checks the files in `languages/`, lists them, and makes a function
//! of each key.

mod check;
mod message;

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use message::{COUNT_MARK, Message, messages};

const FOLDER: &str = "src/text/languages";
const ENGLISH: &str = "en";
const OWN_NAME: &str = "language_name";

struct LanguageFile {
    tag: String,
    contents: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let files = read_files()?;
    let english = &files[0].contents;
    for LanguageFile { tag, contents } in &files {
        for fault in check::faults(contents, english) {
            println!("cargo::error={FOLDER}/{tag}.txt: {fault}");
        }
    }
    let of_code = messages(english)
        .enumerate()
        .filter(|&(_, message)| is_for_code(message));
    let functions: String = of_code.map(function).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").ok_or("Cargo has set no OUT_DIR")?);
    fs::write(out.join("keys.rs"), functions)?;
    fs::write(out.join("languages.rs"), list(&files))?;
    Ok(())
}

/// English comes first, and the others by their tags.
fn read_files() -> Result<Vec<LanguageFile>, Box<dyn Error>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(FOLDER)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(tag) = name.strip_suffix(".txt").filter(|_| !name.starts_with('.')) {
            let contents = fs::read_to_string(&path);
            files.push(LanguageFile {
                tag: tag.into(),
                contents: contents.map_err(|error| format!("{FOLDER}/{name}: {error}"))?,
            });
        }
    }
    files.sort_by_key(|file| (file.tag != ENGLISH, file.tag.clone()));
    Ok(files)
}

fn list(files: &[LanguageFile]) -> String {
    let mut languages = String::new();
    let mut embedded = String::new();
    for LanguageFile { tag, contents } in files {
        let own_name = check::find(contents, OWN_NAME).map_or("", |name| name.text);
        languages += &format!("Language {{ tag: {tag:?}, own_name: {own_name:?} }},");
        embedded += &format!("({tag:?}, {contents:?}),");
    }
    let count = messages(&files[0].contents).count();
    format!(
        "const LANGUAGES: &[Language] = &[{languages}];
        const MESSAGE_COUNT: usize = {count};
        #[cfg(not(target_arch = \"wasm32\"))]
        const FILES: &[(&str, &str)] = &[{embedded}];"
    )
}

/// The others are read here, or by `boot.js`.
fn is_for_code(message: Message) -> bool {
    let key = check::key(message);
    key != OWN_NAME && !key.starts_with("boot_")
}

fn function((index, message): (usize, Message)) -> String {
    let mut parameters = Vec::new();
    let mut arguments = Vec::new();
    let mut count = None;
    for parameter in message.parameters() {
        if let Some(name) = parameter.strip_prefix(COUNT_MARK) {
            parameters.push(format!("{name}: u64"));
            arguments.push(format!("&grouped({name})"));
            count = Some(name);
        } else {
            parameters.push(format!("{parameter}: impl std::fmt::Display"));
            arguments.push(format!("&{parameter}"));
        }
    }
    let (parameters, arguments) = (parameters.join(", "), arguments.join(", "));
    let (output, body) = match count {
        Some(count) => (
            "String",
            format!("counted({index}, {count}, &[{arguments}])"),
        ),
        None if arguments.is_empty() => ("&'static str", format!("plain({index})")),
        None => ("String", format!("filled({index}, &[{arguments}])")),
    };
    let (key, text) = (check::key(message), message.text);
    format!("#[doc = {text:?}]\npub fn {key}({parameters}) -> {output} {{ language::{body} }}\n")
}
