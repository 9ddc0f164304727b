//! `filotto labels place`.

use std::fs;

use crate::run;

const TOWNS: &str = "Town;Lat;Lon;Abitanti\nForlì;44,22;12,04;117.000\nRoma;41,9;12,5;2.318.895\n";

fn place(options: &[&str], input: impl Into<Vec<u8>>) -> (i32, String, String) {
    run(&[&["labels", "place"], options].concat(), input)
}

/// Its message.
fn refusal(options: &[&str], input: impl Into<Vec<u8>>) -> String {
    let (code, stdout, stderr) = place(options, input);
    assert_eq!((code, &*stdout), (2, ""), "{stderr}");
    stderr
}

#[test]
fn a_table_of_towns_becomes_a_map_its_labels_and_a_list_of_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["map.SVG", "labels.csv", "labels.geojson", "rest.csv"]
        .map(|name| folder.path().join(name));
    let [svg, csv, geojson, rest] = paths.each_ref().map(|path| path.to_str().unwrap());
    let table = "src/web/static/maps/italy.csv";
    let outputs = ["-o", svg, "-o", csv, "-o", geojson, "--unnamed", rest];
    let options = [
        &[table, "--priority", "population", "--iterations", "3000000"][..],
        &outputs,
    ]
    .concat();
    let (code, stdout, summary) = place(&options, "");
    assert_eq!((code, &*stdout), (0, ""));
    assert!(summary.contains(".\nUnnamed: "), "{summary}");

    let [svg, csv, geojson, rest] = paths.map(|path| fs::read_to_string(path).unwrap());
    for town in ["Rome", "Milan", "Naples", "Turin", "Palermo"] {
        assert!(svg.contains(&format!(">{town}</text>")), "{town}");
    }
    assert!(svg.contains("@font-face") && svg.contains("id=\"borders\""));
    let named = svg.matches("<text ").count();
    assert!(summary.contains(&format!("Named {named} of 300 points")));
    assert_eq!(csv.lines().count(), 1 + named);
    assert_eq!(geojson.matches("\"Point\"").count(), named);
    assert_eq!(rest.lines().count(), 1 + 300 - named);
}

#[test]
fn text_that_is_not_utf_8_is_refused_by_its_line_until_its_encoding_is_named() {
    let latin_1 = Vec::from_iter(TOWNS.chars().map(|letter| letter as u8));
    assert!(
        refusal(&[], latin_1.clone())
            .contains("line 2: the text is not UTF-8. Say what it is with --encoding")
    );
    let utf_16 = format!("\u{feff}{TOWNS}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    let (_, clean, _) = place(&["--format", "csv"], TOWNS);
    assert!(clean.contains("\nForlì,12.04,44.22,117000,"));
    assert_eq!(
        place(&["--format", "csv", "--encoding", "latin1"], latin_1).1,
        clean
    );
    assert_eq!(place(&["--format", "csv"], utf_16).1, clean);
}

#[test]
fn a_bad_row_stops_it_and_a_gap_is_only_reported() {
    let with_note = format!("{TOWNS}Fonte: ISTAT\n");
    let (code, _, stderr) = place(&[], with_note.clone());
    assert!(
        code == 0 && stderr.contains("left out 1 row:\n  line 4: Lon is empty"),
        "{stderr}"
    );
    let with_slip = with_note + "Bari;411;16,9;1\n";
    assert!(
        refusal(&[], with_slip.clone()).contains("line 5: Lat is \"411\"; expected a latitude")
    );
    let (code, _, stderr) = place(&["--skip-bad-rows"], with_slip);
    assert!(code == 0 && stderr.contains("left out 2 rows") && stderr.contains("Named 2 of 2"));
}

#[test]
fn what_is_ambiguous_is_asked_with_the_option_that_answers_it() {
    let cars = "Model;Maker;Price;Power\nBeetle;VW;1.234;34\n";
    let mut options = vec!["--format", "csv"];
    for (question, answer) in [
        (
            "Choose with --x, or --longitude and --latitude for a map",
            &["--x", "price", "--y", "4"][..],
        ),
        (
            "could be the name: 1 \"Model\", 2 \"Maker\". Choose with --name",
            &["--name", "Model"],
        ),
        (
            "line 2: Price is \"1.234\", which may have decimals or thousands",
            &["--decimal", "comma"],
        ),
    ] {
        let message = refusal(&options, cars);
        assert!(message.contains(question), "{message}");
        options.extend(answer);
    }
    assert!(place(&options, cars).1.contains("\nBeetle,1234,34,"));
}

#[test]
fn it_says_what_it_has_made_of_the_headings() {
    let table = "X,Y,name,Rank\n12.5,41.9,Roma,1\n";
    let (_, _, remarks) = place(&[], table);
    let expected = "This is a scatter plot. For a map, use --longitude \"X\" --latitude \"Y\".\nAll points matter alike";
    assert!(remarks.starts_with(expected), "{remarks}");
    assert!(refusal(&["--lowest-first"], table).contains("Name it with --priority"));
    assert!(
        place(&["--x", "X", "--priority", "Rank"], table)
            .2
            .starts_with("Named 1 of 1")
    );
}

#[test]
fn a_crowd_of_equals_gets_more_names_if_they_may_lie_over_its_dots() {
    let table = "src/web/static/maps/italy.csv";
    let options = [
        table,
        "--no-priority",
        "--width",
        "400",
        "--iterations",
        "300000",
        "--format",
        "csv",
    ];
    let names = |options: &[&str]| place(options, "").1.lines().count();
    assert!(names(&[&options[..], &["--over-dots"]].concat()) > names(&options));
}

#[test]
fn a_wrong_option_is_refused_before_anything_is_overwritten() {
    let table = "tests/tables/points.csv";
    for (options, cause) in [
        (
            ["--priority", "Size"],
            "there is no column \"Size\". The columns are 1 \"name\", 2",
        ),
        (["-o", table], "is given twice"),
        (["-o", "map.png"], "The Labels page makes PNG"),
        (["--type-size", "NaN"], "from 4 to 72"),
        (["--width", "5"], "200..=20000"),
    ] {
        let message = refusal(&[&[table][..], &options].concat(), "");
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal(&[], b"PK\x03\x04\x14\0\xff".to_vec()).contains("no sound XLSX or ODS file"));
}

#[test]
fn what_is_left_out_or_assumed_is_said() {
    let table = "Rome,,12.51\n\"Milan,45.46,9.19\nNaples,40.85,14.27\n";
    let (code, _, stderr) = place(&["--lat", "2", "--lon", "3", "--greedy"], table);
    assert_eq!(code, 0);
    for told in [
        "left out 1 row:\n  line 1: column 2 is empty (Rome)\n",
        "line 1: it is read as a row, since no headings were found\n",
        "line 2: a quotation mark is not closed",
        "The names are from \"1\".\n",
        "Named 2 of 2 points",
    ] {
        assert!(stderr.contains(told), "{told}: {stderr}");
    }
}

#[test]
fn a_name_stays_text_under_another_separator() {
    let (_, csv, _) = place(&["--format", "csv", "--greedy"], "name,x,y\nA;=1+1,1,2\n");
    assert!(csv.contains("\nA;'=1+1,1,2,"), "{csv}");
}

#[test]
fn a_picture_holds_no_name_that_it_does_not_show() {
    let towns: String = (0..40)
        .map(|number| format!("Town{number}x,45,9\n"))
        .collect();
    let table = format!("name,lat,lon\n{towns}Far,40,14\n");
    let (_, chart, _) = run(&["labels", "place", "--greedy", "-"], table);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.svg");
    let cities: String = (0..9)
        .map(|number| format!("50 50 1 1 Town{number}x\n"))
        .collect();
    let solve = ["labels", "solve", "-", "--svg", path.to_str().unwrap()];
    run(&solve, format!("9\n{cities}"));

    for svg in [chart, std::fs::read_to_string(path).unwrap()] {
        let shown = svg.matches("x</text>").count();
        assert!((1..9).contains(&shown), "{shown}");
        assert_eq!(svg.matches(">Town").count(), shown);
    }
}

#[test]
fn a_workbook_of_projected_coordinates_and_a_table_of_shapes_need_no_options() {
    for workbook in ["tests/workbooks/towns.xlsx", "tests/workbooks/towns.ods"] {
        let (code, csv, stderr) = place(&[workbook, "--format", "csv"], "");
        assert!(
            code == 0 && stderr.contains("read the sheet \"Data\""),
            "{stderr}"
        );
        assert!(
            csv.contains("\"Forlì, FC\",742800.5,4901200,116000,"),
            "{csv}"
        );
    }
    let shapes = "WKT,name\n\"POLYGON ((9 45,11 45,11 47,9 47,9 45))\",Square\n";
    assert!(
        place(&["--format", "csv"], shapes)
            .1
            .contains("\nSquare,10,46,")
    );
}

#[test]
fn options_choose_which_points_are_named_and_all_are_drawn() {
    let genes =
        "gene,logFC,PValue,hit\nA,1,1e-9,yes\nB,-2,1e-5,0.0\nC,3,0.01,TRUE\nD,0,0.9,Not Sig\n";
    for (options, names) in [
        (&["--top", "2"][..], "AB"),
        (&["--top", "2", "--show", "d", "--hide", "A"], "BCD"),
        (&["--named-if", "hit"], "AC"),
        (&["--no-priority", "--top", "1", "--hide", "A"], "B"),
    ] {
        let (_, svg, _) = place(options, genes);
        let shown = String::from_iter(
            "ABCD"
                .chars()
                .filter(|name| svg.contains(&format!(">{name}</text>"))),
        );
        assert_eq!((&*shown, svg.matches("<circle").count()), (names, 4));
        assert!(svg.contains(">−log10(PValue)<"));
    }
    assert!(refusal(&["--show", "E"], genes).contains("no point is called \"E\""));
    assert!(refusal(&["--x", "2", "--y", "2"], genes).contains("cannot be both coordinates"));
}
