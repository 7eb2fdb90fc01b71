//! Testbenches for the link, in an image with no engines.

use permafrost_hdl::board::BOARDS;
use permafrost_hdl::design::Design;
use permafrost_hdl::protocol::{Counters, EngineKind, FLAG, Identity, Opcode, Request, Status};
use rand::Rng;

use super::{Failure, Outcome, Session, Setup, benches, check, seeded};
use crate::SimulatedBoard;

benches! {
    /// the chip refuses work until it is identified, then says what it is and lacks
    "link-handshake" => handshake,
    /// every byte value crosses back to back, with the host's clock 2% fast and 2% slow
    "link-echo" => echo,
    /// damaged frames, noise and a line break are counted, and the next frame gets through
    "link-damage" => damage,
}

fn design() -> Design {
    Design::fastest(&BOARDS[0], &[])
}

fn handshake(setup: &Setup) -> Outcome {
    let mut session = Session::new(SimulatedBoard::start(&design(), setup.simulator, setup.vcd)?);
    session.expect(&[(Opcode::COUNTERS, &[1, 2], Status::Reset)])?;
    let identity = Identity::decode(&session.ask(Opcode::IDENTIFY, &[])?.payload);
    check!(identity == Some(design().identity()), "the chip says {identity:?}");
    session.expect(&[(Opcode::new(EngineKind::Cube, 0), &[1, 2, 3], Status::NoEngine)])?;
    session.expect(&[(Opcode(0x0f), &[1], Status::NoOperation)])?;
    session.board.finish()?;
    Ok(format!("build {}", design().identity().build_id))
}

fn check_echo(session: &mut Session, payload: &[u8]) -> Result<(), Failure> {
    let reply = session.ask(Opcode::IDENTIFY, payload)?;
    check!(reply.payload.starts_with(payload), "{payload:?} came back as {reply:?}");
    Ok(())
}

fn counters(session: &mut Session) -> Result<[u8; 3], Failure> {
    let payload = session.ask(Opcode::COUNTERS, &[])?.payload;
    let counters = Counters::decode(&payload).map(|c| [c.framing_errors, c.bad_frames, c.overruns]);
    counters.ok_or_else(|| Failure::Mismatch(format!("the counters read {payload:?}")))
}

fn echo(setup: &Setup) -> Outcome {
    setup.with_session(&design(), |session| {
        let bytes: Vec<u8> = (0..=255).collect();
        for (skew, payload) in [(1.02, &bytes[1..]), (0.98, &bytes[..255])] {
            session.board.set_host_baud(skew * f64::from(design().baud));
            check_echo(session, payload)?;
        }
        let counts = counters(session)?;
        check!(counts == [0; 3], "the counters read {counts:?}");
        Ok("510 bytes echoed".into())
    })
}

fn damage(setup: &Setup) -> Outcome {
    setup.with_session(&design(), |session| {
        let frame = Request { sequence: 200, opcode: Opcode::IDENTIFY, payload: b"ab" }.encode();
        let inside = 1..frame.len() - 1;
        for at in inside.clone() {
            let (before, after) = (&frame[..at], &frame[at + 1..]);
            session.board.send(&[before, &[frame[at] ^ 0x80], after].concat());
            session.board.send(&[before, after].concat());
            session.board.send(&[before, &[frame[at], 0], after].concat());
        }
        let mut rng = seeded(1);
        let noise = std::iter::repeat_with(|| rng.random::<u8>()).filter(|&byte| byte != FLAG);
        session.board.send(&noise.take(600).collect::<Vec<u8>>());
        session.board.line_break(std::time::Duration::from_micros(20));
        session.board.run(16);

        check_echo(session, b"still here")?;
        let (counts, bad_frames) = (counters(session)?, 3 * inside.len() as u8 + 1);
        check!(counts == [1, bad_frames, 0], "the counters read {counts:?}");
        Ok(format!("{bad_frames} bad frames and 1 break refused"))
    })
}
