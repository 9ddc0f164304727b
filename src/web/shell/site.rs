//! The pages, by name.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Filotto,
    Hex,
    Labels,
}

impl Site {
    pub const ALL: [Self; 3] = [Self::Filotto, Self::Hex, Self::Labels];

    pub fn name(self) -> &'static str {
        ["Filotto", "Hex", "Labels"][self as usize]
    }

    pub fn url(self) -> &'static str {
        ["./", "hex.html", "labels.html"][self as usize]
    }

    /// The format of its records, which also names its database.
    pub fn format(self) -> &'static str {
        ["filotto", "filotto-hex", "filotto-labels"][self as usize]
    }
}
