use base64::prelude::{BASE64_STANDARD, Engine};
use hatchbot::brick::send::Device;
use serde_json::{Value, json};

use super::{Firmware, Manner, Place, State, Unfinished, take_until};

const BLOCK_BYTES: usize = 480;
const PRINT_ID: &str = "Zx_9";

#[derive(Default)]
pub struct Legacy {
    transfers: u32,
    upload: Option<Unfinished>,
}

impl Legacy {
    fn call(&mut self, method: &str, p: &Value, state: &mut State) -> Result<Value, &'static str> {
        let slot = || Place::Slot(p["slotid"].as_u64().filter(|&slot| slot < 20).unwrap() as u8);
        let decoded = |text: &Value| BASE64_STANDARD.decode(text.as_str().unwrap()).unwrap();
        match method {
            "get_hub_info" => Ok(json!({"firmware": {"version": [1, 4, 2, 0]}, "runtime": {"version": [3, 2, 29]}})),
            "program_terminate" => {
                state.started = None;
                Ok(json!({}))
            }
            "start_write_program" if state.manner == Manner::Full => Err("ENOSPC"),
            "start_write_program" => {
                let meta = &p["meta"];
                String::from_utf8(decoded(&meta["name"])).unwrap();
                assert!(meta["type"] == "python" && meta["created"].is_u64() && meta["modified"].is_u64());
                assert_eq!((meta["project_id"].as_str().unwrap().len(), &p["filename"]), (12, &json!("__init__.py")));
                let size = p["size"].as_u64().unwrap() as usize;
                self.upload = Some(Unfinished { place: slot(), size, bytes: Vec::new() });
                self.transfers += 1;
                Ok(json!({"blocksize": BLOCK_BYTES, "transferid": self.transfers.to_string()}))
            }
            "write_package" if state.manner == Manner::Refuses => Err("EIO"),
            "write_package" => {
                let (upload, data) = (self.upload.as_mut().unwrap(), decoded(&p["data"]));
                assert!(p["transferid"].as_str() == Some(&self.transfers.to_string()) && data.len() <= BLOCK_BYTES);
                upload.bytes.extend(data);
                if upload.bytes.len() == upload.size {
                    state.stored.insert(upload.place.clone(), upload.bytes.clone());
                }
                Ok(json!({"next_ptr": upload.bytes.len()}))
            }
            "program_execute" => state.start(slot()).then_some(Value::Null).ok_or("ENOENT"),
            _ => Err("UNKNOWN_METHOD"),
        }
    }
}

impl Firmware for Legacy {
    fn take_request(&self, heard: &mut Vec<u8>) -> Option<Vec<u8>> {
        assert!(!heard.contains(&3), "Ctrl-C would drop the hub into Python");
        take_until(heard, b'\r')
    }

    fn is_block(&self, request: &[u8]) -> bool {
        String::from_utf8_lossy(request).contains("write_package")
    }

    fn answer(&mut self, request: &[u8], state: &mut State) -> Vec<u8> {
        let Ok(request) = serde_json::from_slice::<Value>(request) else { return Vec::new() };
        if request.get("r").is_some() {
            state.is_printing &= request["i"] != PRINT_ID;
            return Vec::new();
        }
        let (id, method) = (request["i"].as_str().unwrap(), request["m"].as_str().unwrap());
        assert_eq!(id.len(), 4);
        let reply = match self.call(method, &request["p"], state) {
            Ok(result) => json!({"i": id, "r": result}),
            Err(error) => json!({"i": id, "e": BASE64_STANDARD.encode(json!({"message": error}).to_string())}),
        };
        let before = match method {
            // It restarts to stop a program.
            "program_terminate" => "MicroPython; a pretend hub\r\n>>> ".to_owned(),
            // A request of the hub's own that happens to have the same id.
            _ => format!("{}\r", json!({"i": id, "m": "userProgram.print", "p": {"value": "aGk="}})),
        };
        format!("{before}{reply}\r").into_bytes()
    }

    fn chatter(&self, state: &mut State) -> Vec<u8> {
        if state.manner == Manner::Unreporting {
            return Vec::new();
        }
        if let Some(line) = state.to_print.pop_front_if(|_| !state.is_printing) {
            // Which of its two ways a hub prints in depends on its version.
            state.is_printing = state.random.chance(0.5);
            let value = BASE64_STANDARD.encode(format!("{line}\n"));
            return match state.is_printing {
                true => format!("{}\r", json!({"i": PRINT_ID, "m": "userProgram.print", "p": {"value": value}})),
                false => format!("{}{line}\r\n", json!({"m": 14, "p": 5})),
            }
            .into_bytes();
        }
        let mut status = vec![json!([0, []]); 6];
        for plug in &state.plugs {
            let kind = match plug.device {
                Device::Motor => [48, 49, 75, 76][usize::from(plug.port) % 4],
                Device::Colour => 61,
                Device::Distance => 62,
                Device::Force => 63,
                Device::Other => 64,
            };
            status[usize::from(plug.port)] = json!([kind, [0, null]]);
        }
        status.extend([json!([0, 0, 990]), json!([0, 0, 0]), json!([0, 0, 0]), json!(""), json!(0)]);
        let battery = json!({"m": 2, "p": [8.2, 97, true]});
        format!("{battery}\r{}\r", json!({"m": 0, "p": status})).into_bytes()
    }
}
