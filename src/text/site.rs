//! The pages, as `src/pages.tsv` lists them for the build too.

const TABLE: &str = include_str!("../pages.tsv");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    /// The name of its wasm.
    pub program: &'static str,
    pub address: &'static str,
    /// The format of its records, which also names its database.
    pub format: &'static str,
    pub title: &'static str,
}

impl Site {
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.lines().skip(1).filter_map(|row| {
            let mut columns = row.split('\t');
            Some(Self {
                program: columns.next()?,
                address: columns.next()?,
                format: columns.next()?,
                title: columns.next()?,
            })
        })
    }

    /// The page that opens records of this format.
    pub fn with_format(format: &str) -> Option<Self> {
        Self::all().find(|site| site.format == format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_format_has_its_page() {
        let title = |format| Site::with_format(format).unwrap().title;
        assert_eq!(title(crate::filotto::record::FORMAT), "Filotto");
        assert_eq!(title(crate::hex::record::FORMAT), "Hex");
        assert_eq!(title(crate::labels::project::FORMAT), "Labels");
    }
}
