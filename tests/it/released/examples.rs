//! The examples of the manuals of releases 0.1.0 and 0.1.1, word for word. They must keep working.

mod solve_a_problem {
    use gridwright::formats::{self, Expected, ReadOptions};
    use gridwright::{Options, Status, farm};

    #[test]
    fn main() -> Result<(), gridwright::Error> {
        let rules = farm::Rules::new(["quality-sprinkler:2".parse()?, "scarecrow".parse()?])?;
        let bytes = b".......#\n......._\n.......#\n";
        let expected = Expected::Plot(rules.clone());
        let plot = formats::read(bytes, None, &expected, &ReadOptions::default())?.grid;

        let answer = farm::Problem::new(plot, rules)?.solve(&Options::default());
        assert_eq!((answer.report.status, answer.report.objective), (Status::Optimal, Some(16)));
        for item in &answer.items {
            println!("{} at {}", answer.kinds[item.kind].name(), item.cell);
        }
        Ok(())
    }
}

mod watch_and_stop_a_run {
    use gridwright::{Grid, Options, Stop, StopHandle, farm};

    #[test]
    fn main() -> Result<(), gridwright::Error> {
        let rules = farm::Rules::reach("knight".parse()?);
        let problem = farm::Problem::new(Grid::filled(40, 40, b'.'), rules)?;

        let handle = StopHandle::new();
        let options = Options::default().time_limit(None).stop_handle(handle.clone());
        let answer = problem.solve_with(&options, |progress| {
            println!("{:?} of at most {}", progress.objective(), progress.bound());
            if progress.objective() >= Some(1200) {
                handle.stop();
            }
        });
        assert_eq!(answer.report.stop, Stop::Interrupted);
        Ok(())
    }
}

mod write_an_answer {
    use gridwright::formats::{Format, Output};
    use gridwright::{Grid, Options, unmatch};

    #[test]
    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let mut rules = unmatch::Rules::default();
        rules.tokens = Some("RGBYP".into());
        rules.playable = true;
        let answer =
            unmatch::Problem::new(Grid::filled(9, 9, b'?'), rules)?.solve(&Options::default());
        Output::Unmatch(&answer).write(Format::Json, std::io::stdout())?;
        Ok(())
    }
}

mod offer_every_job {
    use gridwright::formats::{self, Format};
    use gridwright::{Options, task::Task};

    #[test]
    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let task: Task = serde_json::from_str(
            r#"{"job": "paint", "grid": ["****"], "brush": ["bar"], "shapes": {"bar": ["**"]}}"#,
        )?;
        let answer = task.problem()?.solve(&Options::default(), &mut |_progress| {});
        assert_eq!(answer.view().tallies[0].count, 2);
        formats::write(&*answer, Format::Json, None, &mut std::io::stdout())?;
        Ok(())
    }
}

mod word_an_error {
    use gridwright::{ErrorKind, Grid, Setting, unmatch};

    #[test]
    fn main() {
        let error =
            unmatch::Problem::new(Grid::filled(3, 3, b'?'), Default::default()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Setting);
        let message =
            Setting::reword(&error.to_string(), |setting| format!("the {} box", setting.name));
        assert!(message.ends_with("as in the tokens box"));
    }
}
