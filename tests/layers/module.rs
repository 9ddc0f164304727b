//! What a module declares, imports and mentions. It is read from tokens, so that the paths in a
//! macro's arguments count too.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The names in `a::b::C`.
pub type Path = Vec<String>;

const DEFINING_KEYWORDS: [&str; 7] = ["const", "enum", "fn", "static", "struct", "trait", "type"];

#[derive(Default)]
pub struct Module {
    /// Its children, each with its body unless that is in a file of its own.
    pub children: BTreeMap<String, Option<TokenStream>>,
    pub defined: BTreeSet<String>,
    /// What each imported name stands for.
    pub imports: BTreeMap<String, Path>,
    /// The modules of which it imports everything.
    pub globs: Vec<Path>,
    /// The paths in its code and in its private imports.
    pub mentions: BTreeSet<Path>,
}

type Tokens<'a> = &'a [TokenTree];

impl Module {
    pub fn read(body: TokenStream) -> Self {
        let mut module = Self::default();
        module.read_code(body);
        module
    }

    fn read_code(&mut self, code: TokenStream) {
        let all = Vec::from_iter(code);
        let mut rest = &all[..];
        while !rest.is_empty() {
            rest = self.read_next(rest);
        }
    }

    /// Reads the first thing in `tokens`, and returns what follows it.
    fn read_next<'a>(&mut self, tokens: Tokens<'a>) -> Tokens<'a> {
        use TokenTree::{Group, Ident, Punct};
        match tokens {
            [hash, Group(attribute), rest @ ..] if is(hash, "#") && is_for_tests(attribute) => {
                after_item(rest)
            }
            [public, Group(_), keyword, rest @ ..] | [public, keyword, rest @ ..]
                if is(public, "pub") && is(keyword, "use") =>
            {
                self.read_use(rest, Path::new(), false)
            }
            [public, Group(_), rest @ ..] if is(public, "pub") => rest,
            [keyword, rest @ ..] if is(keyword, "use") => self.read_use(rest, Path::new(), true),
            [keyword, Ident(name), body, rest @ ..] if is(keyword, "mod") => {
                let inline_body = match body {
                    Group(body) => Some(body.stream()),
                    _ => None,
                };
                self.children.insert(name.to_string(), inline_body);
                rest
            }
            [keyword, Ident(name), ..] if DEFINING_KEYWORDS.iter().any(|&k| is(keyword, k)) => {
                self.defined.insert(name.to_string());
                &tokens[1..]
            }
            [Punct(dot), _, rest @ ..]
                if dot.as_char() == '.' && dot.spacing() == Spacing::Joint =>
            {
                rest
            }
            // A field or a method.
            [dot, Ident(_), rest @ ..] if is(dot, ".") => rest,
            [Ident(_), ..] => {
                let (path, rest) = leading_path(tokens);
                self.mentions.insert(path);
                rest
            }
            [Group(group), rest @ ..] => {
                self.read_code(group.stream());
                rest
            }
            _ => &tokens[1..],
        }
    }

    /// Reads one branch of a `use` item, and returns what follows it.
    fn read_use<'a>(&mut self, tokens: Tokens<'a>, mut path: Path, is_private: bool) -> Tokens<'a> {
        let (names, mut rest) = leading_path(tokens);
        path.extend(names);
        match rest {
            [TokenTree::Group(branches), ..] => {
                let branches = Vec::from_iter(branches.stream());
                for branch in branches.split(|token| is(token, ",")) {
                    self.read_use(branch, path.clone(), is_private);
                }
                return &rest[1..];
            }
            [star, ..] if is(star, "*") => self.globs.push(path.clone()),
            _ if tokens.is_empty() || path.is_empty() => return rest,
            _ => {
                path.pop_if(|last| last == "self");
                let mut name = path[path.len() - 1].clone();
                if let [keyword, alias, after @ ..] = rest
                    && is(keyword, "as")
                {
                    name = alias.to_string();
                    rest = after;
                }
                if name != "_" {
                    self.imports.insert(name, path.clone());
                }
            }
        }
        if is_private {
            self.mentions.insert(path);
        }
        rest
    }
}

fn is(token: &TokenTree, text: &str) -> bool {
    match token {
        TokenTree::Ident(name) => name == text,
        TokenTree::Punct(mark) => text.chars().eq([mark.as_char()]),
        _ => false,
    }
}

fn leading_path(mut tokens: Tokens) -> (Path, Tokens) {
    let mut path = Path::new();
    while let [TokenTree::Ident(name), rest @ ..] = tokens {
        path.push(name.to_string());
        match rest {
            [one, two, after @ ..] if is(one, ":") && is(two, ":") => tokens = after,
            _ => return (path, rest),
        }
    }
    (path, tokens)
}

fn is_for_tests(attribute: &proc_macro2::Group) -> bool {
    let text = attribute.stream().to_string().replace(' ', "");
    text == "cfg(test)" || text.starts_with("cfg(all(test,")
}

fn after_item(tokens: Tokens) -> Tokens {
    let is_last = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => is(token, ";") || is(token, ","),
    };
    let last = tokens.iter().position(is_last);
    last.map_or(&[], |last| &tokens[last + 1..])
}
