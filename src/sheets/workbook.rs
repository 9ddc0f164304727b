//! A sheet of an `.xlsx` or `.ods` file, as CSV that has a line for each of its rows.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{Data, Ods, Reader, Xlsx, XlsxError};
use zip::ZipArchive;

use super::ods_size::expanded_bytes;

/// A cell that is further to the right is left out.
const MAX_COLUMNS: u32 = 1001;
/// What a cell counts for against the limit, besides its text.
const BYTES_PER_CELL: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub enum WorkbookError {
    TooLarge,
    /// With the library's reason.
    Damaged(String),
    /// With the names of the sheets that it has.
    NoSuchSheet(Vec<String>),
}

fn damaged(error: impl Display) -> WorkbookError {
    WorkbookError::Damaged(error.to_string())
}

/// The cells that are not empty, each with its row and its column.
type Cells = Vec<((u32, u32), String)>;

pub fn is_workbook(file: &[u8]) -> bool {
    file.starts_with(b"PK\x03\x04")
}

/// The sheet of that name, or else the one with the most cells, and its name if there are others.
/// Neither the unpacked file nor the result may have over `max_bytes`.
pub fn sheet_as_csv(
    file: &[u8],
    wanted: Option<&str>,
    max_bytes: usize,
) -> Result<(Vec<u8>, Option<String>), WorkbookError> {
    let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
    check_unpacked_size(&mut archive, max_bytes)?;
    let sheets = match archive.by_name("content.xml") {
        Ok(content) => {
            let content = io::read_to_string(content).map_err(damaged)?;
            if expanded_bytes(&content).map_err(damaged)? > max_bytes {
                return Err(WorkbookError::TooLarge);
            }
            sheets_of_ods(file, max_bytes)?
        }
        Err(_) => sheets_of_xlsx(file, max_bytes)?,
    };
    let is_wanted = |(name, _): &&(String, Cells)| {
        wanted.is_none_or(|wanted| name.eq_ignore_ascii_case(wanted))
    };
    let (name, cells) = sheets
        .iter()
        .rev()
        .filter(is_wanted)
        .max_by_key(|(_, cells)| cells.len())
        .ok_or_else(|| {
            WorkbookError::NoSuchSheet(sheets.iter().map(|(name, _)| name.clone()).collect())
        })?;
    Ok((
        csv_of(cells, max_bytes)?,
        (sheets.len() > 1).then(|| name.clone()),
    ))
}

/// It counts the bytes as they come out, since an archive can misstate them.
fn check_unpacked_size(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    max_bytes: usize,
) -> Result<(), WorkbookError> {
    let mut room = max_bytes as u64;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut entry.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or(WorkbookError::TooLarge)?;
    }
    Ok(())
}

/// Keeps a cell within the room that is left. One string of a file can fill any number of cells.
fn keep(
    cells: &mut Cells,
    place: (u32, u32),
    value: &Data,
    room: &mut usize,
) -> Result<(), WorkbookError> {
    let text = value.to_string().replace(['\r', '\n'], " ");
    if !text.is_empty() && place.1 < MAX_COLUMNS {
        *room = room
            .checked_sub(BYTES_PER_CELL + text.len())
            .ok_or(WorkbookError::TooLarge)?;
        cells.push((place, text));
    }
    Ok(())
}

/// It goes cell by cell, since a sheet's whole range could be billions of empty ones.
fn sheets_of_xlsx(file: &[u8], mut room: usize) -> Result<Vec<(String, Cells)>, WorkbookError> {
    let mut workbook = Xlsx::new(Cursor::new(file)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut cells = Cells::new();
        let mut reader = match workbook.worksheet_cells_reader(&name) {
            // It is only a chart.
            Err(XlsxError::NotAWorksheet(_)) => continue,
            other => other.map_err(damaged)?,
        };
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            keep(
                &mut cells,
                cell.get_position(),
                &cell.get_value().clone().into(),
                &mut room,
            )?;
        }
        cells.sort_by_key(|&(place, _)| place);
        sheets.push((name, cells));
    }
    Ok(sheets)
}

fn sheets_of_ods(file: &[u8], mut room: usize) -> Result<Vec<(String, Cells)>, WorkbookError> {
    let mut workbook = Ods::new(Cursor::new(file)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut cells = Cells::new();
        for (row, column, value) in range.used_cells() {
            keep(
                &mut cells,
                (top + row as u32, left + column as u32),
                value,
                &mut room,
            )?;
        }
        sheets.push((name, cells));
    }
    Ok(sheets)
}

fn csv_of(cells: &Cells, max_bytes: usize) -> Result<Vec<u8>, WorkbookError> {
    let width = cells
        .iter()
        .map(|&((_, column), _)| column as usize + 1)
        .max()
        .unwrap_or(0);
    let mut csv = Vec::new();
    let mut next_line = 0;
    for row in cells.chunk_by(|((one, _), _), ((other, _), _)| one == other) {
        let ((line, _), _) = row[0];
        let empty_lines = (line - next_line) as usize;
        if csv.len().saturating_add(empty_lines) > max_bytes {
            return Err(WorkbookError::TooLarge);
        }
        csv.resize(csv.len() + empty_lines, b'\n');
        next_line = line.saturating_add(1);

        let mut texts = vec![""; width];
        for ((_, column), text) in row {
            texts[*column as usize] = text;
        }
        csv::Writer::from_writer(&mut csv)
            .write_record(texts)
            .map_err(damaged)?;
    }
    Ok(csv)
}
