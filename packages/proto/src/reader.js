// The half of protobufjs/minimal that decoders use, set up as that sets it up. A page that only reads needs no more.
import Reader from "protobufjs/src/reader.js";
import BufferReader from "protobufjs/src/reader_buffer.js";
import roots from "protobufjs/src/roots.js";
import util from "protobufjs/src/util/minimal.js";

util.LongBits._configure(util.Long);
Reader._configure(BufferReader);

export default { Reader, roots, util };
