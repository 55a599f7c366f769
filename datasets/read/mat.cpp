// MATLAB's .mat files, through matio. Their variables are taken as the arrays of an .npz are.
#include <matio.h>
#include <unistd.h>

#include <boost/nowide/utf/convert.hpp>
#include <cstring>
#include <fstream>

#include "core/support/error.hpp"
#include "core/support/resources.hpp"
#include "core/support/wording.hpp"
#include "datasets/read/file.hpp"
#include "datasets/read/npy.hpp"

namespace slalom::data {
namespace {

using MatFile = std::unique_ptr<mat_t, int (*)(mat_t*)>;
using Variable = std::unique_ptr<matvar_t, void (*)(matvar_t*)>;

[[noreturn]] void refuse_damaged_mat(const std::string& origin) {
  refuse("{} is a damaged or unfinished MATLAB file; copy or save it again", origin);
}

// matio fills a variable that is cut short with zeros. In format 5, each has its size in front.
bool ends_whole(std::string_view bytes) {
  if (!bytes.starts_with("MATLAB 5.0")) return true;
  std::size_t end = 128;
  while (end + 8 <= bytes.size()) {
    std::uint32_t size = 0;
    std::memcpy(&size, &bytes[end + 4], sizeof size);
    end += std::size_t{8} + (bytes[126] == 'I' ? size : __builtin_bswap32(size));
  }
  return end <= bytes.size();
}

// matio reads only named files, and the bytes may have come from a pipe or an archive.
MatFile open_mat(std::string_view bytes, const std::string& origin) {
  std::error_code unset;
  auto name = (std::filesystem::temp_directory_path(unset) / "slalom-XXXXXX").string();
  const int descriptor = mkstemp(name.data());
  const bool written = descriptor >= 0 && close(descriptor) == 0 &&
                       (std::ofstream(name, std::ios::binary) << bytes << std::flush).good();
  Mat_LogInitFunc("slalom", [](int, auto*) {});
  MatFile file(written ? Mat_Open(name.c_str(), MAT_ACC_RDONLY) : nullptr, Mat_Close);
  if (descriptor >= 0) unlink(name.c_str());
  if (!written) refuse("cannot copy {} to {}; set TMPDIR to a folder with room", origin, name);
  if (!file) refuse_damaged_mat(origin);
  return file;
}

// Each row of a matrix of characters.
void add_texts(const matvar_t& variable, std::vector<std::string>& texts) {
  namespace utf = boost::nowide::utf;
  const auto* bytes = static_cast<const char*>(variable.data);
  const auto letters = variable.data_size == 2
                           ? std::u16string(static_cast<const char16_t*>(variable.data), variable.nbytes / 2)
                           : utf::convert_string<char16_t>(bytes, bytes + variable.nbytes);
  const std::size_t rows = letters.empty() ? 1 : std::min(variable.dims[0], letters.size());
  for (std::size_t row = 0; row < rows; ++row) {
    std::u16string text;
    for (std::size_t at = row; at < letters.size(); at += rows) text += letters[at];
    texts.push_back(utf::convert_string<char>(text.data(), text.data() + text.size()));
  }
}

bool is_text(const matvar_t* variable) {
  return variable && variable->class_type == MAT_C_CHAR && variable->rank == 2 &&
         (variable->data || variable->nbytes == 0);
}

Array array_of(matvar_t& variable, const std::string& origin) {
  static const std::map<matio_classes, Storage> storages{
      {MAT_C_UINT8, Storage::u8},   {MAT_C_INT8, Storage::i8},    {MAT_C_UINT16, Storage::u16},
      {MAT_C_INT16, Storage::i16},  {MAT_C_UINT32, Storage::u32}, {MAT_C_INT32, Storage::i32},
      {MAT_C_UINT64, Storage::u64}, {MAT_C_INT64, Storage::i64},  {MAT_C_SINGLE, Storage::f32},
      {MAT_C_DOUBLE, Storage::f64}};
  Array array{origin, Shape(variable.dims, variable.dims + variable.rank), true};
  if (storages.contains(variable.class_type) && !variable.isComplex && variable.data) {
    array.storage = storages.at(variable.class_type);
    array.item_bytes = Mat_SizeOfClass(variable.class_type);
    attach_items(array, std::string(static_cast<const char*>(variable.data), variable.nbytes), 0, false);
    return array;
  }
  if (is_text(&variable)) add_texts(variable, array.texts);
  for (int index = 0; variable.class_type == MAT_C_CELL && variable.data; ++index) {
    const matvar_t* cell = Mat_VarGetCell(&variable, index);
    if (!is_text(cell)) break;
    add_texts(*cell, array.texts);
  }
  if (array.texts.empty() || (!is_text(&variable) && array.texts.size() != array.rows() * array.width()))
    refuse("{} is no matrix of real numbers or of texts; save it with full(), table2array() or cellstr()",
           origin);
  if (is_text(&variable)) array.shape = {array.texts.size()};
  return array;
}

}  // namespace

Arrays parse_mat(std::string_view bytes, const std::string& origin) {
  if (!ends_whole(bytes)) refuse_damaged_mat(origin);
  const MatFile file = open_mat(bytes, origin);
  Arrays arrays;
  double promised = 0;
  while (const Variable variable{Mat_VarReadNextInfo(file.get()), Mat_VarFree}) {
    if (!variable->name || !variable->dims) continue;
    const auto name = one_line(variable->name);
    try {
      double size = variable->class_type == MAT_C_SPARSE
                        ? 0
                        : static_cast<double>(Mat_SizeOfClass(variable->class_type));
      for (int axis = 0; axis < variable->rank; ++axis) size *= static_cast<double>(variable->dims[axis]);
      check_unpacked_size(origin, static_cast<std::size_t>(std::min(promised += size, 1e18)), bytes.size());
      require_memory(2 * size, origin);
      const Variable whole(Mat_VarRead(file.get(), variable->name), Mat_VarFree);
      if (!whole || !whole->dims) refuse_damaged_mat(origin);
      arrays[name] = array_of(*whole, fmt::format("{} in {}", name, origin));
    } catch (const InputError& error) {
      arrays[name].fault = error.what();
    }
  }
  if (arrays.empty()) refuse_damaged_mat(origin);
  return arrays;
}

}  // namespace slalom::data
