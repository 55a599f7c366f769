#include "tests/fuzz/targets.hpp"

#include <map>

#include "core/network/nonzeros.hpp"
#include "core/support/error.hpp"
#include "datasets/inspection.hpp"
#include "datasets/prediction.hpp"
#include "datasets/prepare/loaded.hpp"
#include "datasets/read/decoding.hpp"
#include "datasets/read/npy.hpp"
#include "datasets/read/readers.hpp"
#include "datasets/read/zip.hpp"

namespace slalom::test {
namespace {

using namespace data;

const std::string origin = "input";

void use(const Reading& reading) {
  const auto dataset = assemble(reading, {origin});
  const auto summary = info_of(*dataset, {});
  describe(*dataset, {}, 1);
  const auto count = part_sizes(*dataset, {}, 1)[Part::train];
  const std::size_t inputs = summary.nonzeros[Part::train] ? 0 : count * summary.inputs;
  std::vector<double> numbers(inputs + count * summary.outputs);
  std::vector<std::byte> nonzeros;
  prepare(*dataset, {}, 1, Precision::f64,
          {{Destination{inputs > 0 ? numbers.data() : nullptr, &numbers[inputs], nullptr, &nonzeros}}});
  const engine::Nonzeros<double> index(nonzeros);
  for (std::size_t pattern = 0; pattern < count && !index.empty(); ++pattern)
    for (const auto& [input, deviation] : index.of(pattern))
      numbers.push_back(index.bases()[input] + deviation[0]);
  if (!std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }))
    throw std::logic_error("a prepared number is not finite");
}

// The arrays of a model for xor, as .npy contents.
std::map<std::string, std::string> model_arrays() {
  const auto encoding = prepare(*load({"xor"}, {}), {}, 1, Precision::f32, {}).encoding;
  const Architecture network{{{2, 2, parse_activation("linear")}}};
  std::map<std::string, std::string> arrays;
  for (const auto& [name, array] :
       parse_npz(model_bytes({network, std::vector(6, 0.5), Precision::f32, encoding}), origin))
    arrays[name] = array.bytes ? *array.bytes : to_npy(array.texts);
  return arrays;
}

// A zip's checksums would stop nearly every change, so the first line names a member and the rest replaces
// it.
std::map<std::string, std::string> with_member(std::map<std::string, std::string> members,
                                               const std::string& bytes) {
  const auto end = bytes.find('\n');
  const auto member = members.find(bytes.substr(0, end));
  if (end == std::string::npos || member == members.end()) throw InputError("no such member");
  member->second = bytes.substr(end + 1);
  return members;
}

void use_workbook(const std::string& bytes) {
  static const std::map<std::string, std::string> sound{
      {"xl/workbook.xml", "<workbook><sheet name='a' id='1'/></workbook>"},
      {"xl/_rels/workbook.xml.rels",
       "<r><l Id='1' Type='/worksheet' Target='sheet'/><l Type='/styles' Target='styles'/>"
       "<l Type='/sharedStrings' Target='strings'/></r>"},
      {"xl/styles", "<cellXfs><xf/><xf numFmtId='14'/></cellXfs>"},
      {"xl/strings", "<si><t>a</t></si>"},
      {"xl/sheet",
       "<s><row><c s='1'><v>70</v></c><c t='s'><v>0</v></c><c><v>0.5</v></c></row>"
       "<row><c s='1'><v>80</v></c><c t='s'><v>0</v></c><c><v>1.5</v></c></row>"
       "<row><c s='1'><v>90</v></c><c t='s'><v>0</v></c><c><v>2.5</v></c></row></s>"}};
  use(read_content(to_zip(with_member(sound, bytes)), origin));
}

// As `predict` reads it, after a table with a column of each kind.
void use_new_file(const std::string& bytes) {
  static const auto training =
      assemble(read_content("a,b,c,y\n1 cm,31/01/2024,u,0.5\n2 cm,01/02/2024,v,1\n", origin), {origin});
  Guide guide = following(*training->schema, {});
  guide.every_row = true;
  auto reading = read_content(bytes, origin, guide);
  make_frame(part_table(reading, Part::train), *training->schema, false);
}

void use_model(const std::string& bytes) {
  static const auto sound = model_arrays();
  const auto arrays = with_member(sound, bytes);
  const auto model = parse_model(to_npz(arrays), origin);
  predict({&model, 1}, "xor", {}, {}, {}, [&](const Model&, const Patterns& patterns) {
    return std::vector(patterns.count * model.architecture.outputs(), 0.5);
  });
}

// The input is the .npy files of a CSR matrix and its labels, one after another.
void use_sparse_matrix(const std::string& bytes) {
  std::map<std::string, std::string> arrays;
  std::size_t start = 0;
  for (const char* name : {"format", "shape", "indptr", "indices", "data", "y"}) {
    const std::size_t end = std::min(bytes.find("\x93NUMPY", start + 1), bytes.size());
    arrays[name] = bytes.substr(start, end - start);
    start = end;
  }
  use(read_npz(to_npz(arrays), origin));
}

void use_fann(const std::string& bytes) {
  if (!is_fann(bytes)) throw InputError("another format");
  use(read_fann(bytes, origin));
}

// The arrays serve as their own targets.
void use_unlabelled(Reading reading) {
  reading.outputs.reset();
  use(reading);
}

using Bytes = const std::string&;
const std::map<std::string, void (*)(Bytes)> targets{
    {"arff", [](Bytes bytes) { use(read_arff(decode(bytes, encoding_of(bytes), origin), origin)); }},
    {"csv", [](Bytes bytes) { use(read_content(bytes, origin)); }},  // and the choice of a reader
    {"fann", use_fann},
    {"idx", [](Bytes bytes) { use_unlabelled(read_idx(bytes, origin)); }},
    {"libsvm", [](Bytes bytes) { use(read_libsvm(bytes, origin)); }},
    {"model", use_model},
    {"new-file", use_new_file},
    {"npy", [](Bytes bytes) { use_unlabelled(read_npy(bytes, origin)); }},
    {"npz", [](Bytes bytes) { use(read_npz(bytes, origin)); }},
    {"proben1", [](Bytes bytes) { use(read_proben1(bytes, origin)); }},
    {"recording", [](Bytes bytes) { read_recording(bytes, origin); }},
    {"sparse-matrix", use_sparse_matrix},
    {"xlsx", use_workbook},
    {"zip", [](Bytes bytes) { use(read_content(bytes, origin)); }}};

}  // namespace

std::vector<std::string> fuzz_targets() {
  std::vector<std::string> names;
  names.reserve(targets.size());
  for (const auto& target : targets) names.push_back(target.first);
  return names;
}

bool run_fuzz_target(const std::string& name, const std::string& bytes) {
  try {
    targets.at(name)(bytes);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace slalom::test
