//! CSV and TSV as spreadsheets save them.

use super::*;

#[test]
fn separators_quotes_and_margins_do_not_matter() {
    for (text, note) in [
        (".,#,.\n#,.,O\n", ""),
        (".;#;.\r\n#;.;O\r\n", ""),
        (".\t#\t.\n#\t.\tO\n", ""),
        ("\".\",\"#\",\".\"\n\"#\", \".\" ,O\n", ""),
        ("```csv\n.,#,.\n#,.,O\n```\n", ""),
        (",#,\n#,,O\n", "empty = soil"),
        ("\t#\t\n#\t\tO\n", "empty = soil"),
        (",#\n#,,O\n", "empty = soil"),
        (".,#,.,,\n#,.,O,,\n,,,,\n", "around the grid"),
        (",,,\n,.,#,.\n,#,.,O\n", "around the grid"),
        (".,#,.\n,,\n#,.,O\n", "line 2: skipped an empty row"),
        ("My farm,,\n,,\n.,#,.\n#,.,O\n", "line 1: skipped `My farm`"),
        ("sep=;\n.;#;.\n#;.;O\n", ""),
        ("x,y,z\n.,#,.\n#,.,O\n", "title"),
        ("A,B,C\n.,#,.\n#,.,O\n", "title"),
        ("2,3\n.,#,.\n#,.,O\n", "title"),
        (",0,1,2\n0,.,#,.\n1,#,.,O\n", "row labels"),
    ] {
        assert_reads(read(text, &plot()), ".#./#.O", note);
    }
}

#[test]
fn numbers_say_how_they_were_taken() {
    for text in [
        "0,1\n1,1",
        "0.00,1.00\n1.00,1.00",
        "0,00;1,00\n1,00;1,00",
        "0e0,1.0e+00\n1,1",
        " 0.00  1.00 \n \n1.0e+00 1.00",
        "FALSE\tTRUE\nTRUE\tTRUE",
    ] {
        assert_reads(read(text, &plot()), ".#/##", "1 = blocked, 0 = soil");
        assert_reads(
            read_with(text, &plot(), |o| o.invert = true),
            "#./..",
            "1 = soil, 0 = blocked",
        );
        assert_reads(read(text, &Expected::Picture), ".*/**", "1 = ink, 0 = blank");
        assert_reads(read(text, &Expected::Mask), ".*/**", "1 = marked, 0 = unmarked");
    }
    assert_reads(read("1,2.0,\nA,b,?", &Expected::Board), "12./Ab?", "empty = hole");
}

#[test]
fn a_digit_that_the_rules_name_is_that_piece() {
    let pieces = "[[piece]]\nname = 'bin'\nsymbol = '1'\n[[piece]]\nname = 'vat'\nsymbol = '7'";
    let ground = Expected::Ground(gridwright::arrange::Rules::from_toml(pieces).unwrap());
    for text in ["1,.,7\n.,#,.\n", "1.0;.;7.00\n.;#;.\n", "[[1, '.', 7], ['.', '#', '.']]"] {
        assert_reads(read(text, &ground), "1.7/.#.", "");
    }
    assert_reads(read("1,0\n0,0\n", &ground), "1./..", "0 = soil");
}

#[test]
fn invert_turns_empty_cells_round() {
    for (text, wanted) in [(".,\n,.", ".#/#."), ("x,\n,x", "X#/#X"), ("#,\n,#", ".#/#.")] {
        let input = read_with(text, &plot(), |o| o.invert = true).unwrap();
        assert_eq!(rows(&input.grid), wanted);
    }
}

#[test]
fn empty_rows_are_cells_where_only_marks_are_written() {
    assert_reads(read(",,\n,#,\n,,\n", &plot()), ".../.#./...", "empty = soil");
}

#[test]
fn the_name_settles_a_single_column() {
    let read = |text: &str| {
        formats::read(text.as_bytes(), Some("a.CSV"), &plot(), &ReadOptions::default())
    };
    assert_reads(read("1\n0.0\n"), "#/.", "1 = blocked");
    assert_reads(read("..#\n#..\n"), "..#/#..", "");
    assert_refused(read(".,rock\n.,.\n"), "a.CSV: line 1, column 2: unknown symbol `rock`");
}

#[test]
fn faults_name_their_place_and_cause() {
    for (text, message) in [
        (
            "0,1\r\n\r\n1,0.5\r\n",
            "line 3, column 2: the value `0.5` stands for no kind of cell; round",
        ),
        (".,.,.\n.,.\n.,.,.\n", "line 2: this row has 2 cells"),
        (".,.\n.,.,.\n.,.\n", "line 2: this row has 3 cells"),
        (",A,B\n,A,B\n7\n", "no grid"),
        (".,z,.\n.,.,.\n", "line 1, column 2: unknown symbol `z`"),
        (".,.\n.,.\n.,.\nTotal,4\n", "line 4, column 1"),
    ] {
        assert_refused(read(text, &plot()), message);
    }
    assert_refused(read(",".repeat(1 << 20), &plot()), "columns");
}

#[test]
fn a_board_loses_its_labels_only_if_both_sides_count_up() {
    for (text, wanted, note) in [
        (",A,B,C\n1,R,G,B\n2,R,B,G\n3,G,G,B\n", "RGB/RBG/GGB", "row labels"),
        ("\t1\t2\t3\r\n1\t2\t2\t3\r\n2\t1\t1\t2\r\n3\t2\t1\t1\r\n", "223/112/211", "row labels"),
        (",A,B,C\nA,A,B,B\nC,C,B,A\nB,A,A,C\n", ".ABC/AABB/CCBA/BAAC", "empty = hole"),
        (",1,2\n1,2,2\n2,1,1\n", ".12/122/211", "empty = hole"),
    ] {
        assert_reads(read(text, &Expected::Board), wanted, note);
    }
}

#[test]
fn a_sheet_of_names_is_refused() {
    for separator in [",", ";", "\t", ", "] {
        let text = "red,blue\nblue,red\n".replace(',', separator);
        assert_refused(read(&text, &Expected::Board), "line 2, column 1: `blue` is a word");
        assert_refused(read(&text, &plot()), "unknown symbol `blue`");
    }
    assert_reads(read("left,right\nR,G\n", &Expected::Board), "RG", "title");
}

#[test]
fn labels_never_become_tokens_unnoticed() {
    for (text, wanted, note) in [
        ("A,B,C,D\nR,R,R,Y\nR,R,R,Y\n", "ABCD/RRRY/RRRY", "first row is read as tokens"),
        ("0,1,2,3\n1,1,2,0\n3,0,2,2\n", "0123/1120/3022", "if `0123` are labels"),
        ("x y z\nR R G\n", "xyz/RRG", "labels"),
        ("NESW\nRRGG\nGGRR\n", "NESW/RRGG/GGRR", "labels"),
        ("1,R,G\n2,G,R\n3,R,R\n", "1RG/2GR/3RR", "first column is read as tokens"),
        ("ABC\nBCA\nBAA\n", "ABC/BCA/BAA", ""),
    ] {
        assert_reads(read(text, &Expected::Board), wanted, note);
    }
}

#[test]
fn a_mask_of_holes_is_not_taken_for_a_board() {
    let problem = |rows: &[&str], tokens: &str| {
        let mut rules = gridwright::unmatch::Rules::default();
        rules.tokens = Some(tokens.into());
        gridwright::unmatch::Problem::new(grid(rows), rules).map(drop)
    };
    for rows in [&["011", "110"], &["111", "111"], &[".11", "1?1"]] {
        assert!(problem(rows, "RGBY").unwrap_err().to_string().contains("mask of holes"));
        assert_eq!(problem(rows, "012"), Ok(()));
    }
}
