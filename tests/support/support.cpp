#include "tests/support/support.hpp"

#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <utility>

namespace slalom::test {

namespace fs = std::filesystem;

fs::path source_folder() { return SLALOM_SOURCE_DIR; }
fs::path build_folder() { return SLALOM_BUILD_DIR; }
fs::path program() { return build_folder() / "bin" / "slalom"; }

fs::path outside_data() {
  const char* folder = std::getenv("SLALOM_TEST_DATA");
  if (folder != nullptr && *folder != '\0') return fs::absolute(folder);
  std::fputs("skipped: SLALOM_TEST_DATA is not set\n", stderr);
  std::_Exit(77);
}

std::string read_file(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot read " + file.string());
  std::ostringstream content;
  content << stream.rdbuf();
  return content.str();
}

bool contains(const std::string& text, const std::string& piece) {
  return text.find(piece) != std::string::npos;
}

std::vector<Row> read_csv(const fs::path& file) {
  std::vector<std::string> header, fields(1);
  std::vector<Row> rows;
  bool quoted = false;
  char previous = 0;
  for (const char letter : read_file(file)) {
    if (letter == '"') {
      if (!quoted && previous == '"') fields.back() += letter;
      quoted = !quoted;
    } else if (quoted || (letter != ',' && letter != '\n')) {
      fields.back() += letter;
    } else if (letter == ',') {
      fields.emplace_back();
    } else if (header.empty()) {
      header = std::exchange(fields, {""});
    } else {
      if (fields.size() != header.size()) throw std::runtime_error("a ragged row in " + file.string());
      Row& row = rows.emplace_back();
      for (std::size_t column = 0; column < header.size(); ++column) row[header[column]] = fields[column];
      fields = {""};
    }
    previous = letter;
  }
  return rows;
}

std::string shell_quoted(const std::string& word) {
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
  return quoted + "'";
}

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "slalom-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = fs::path(pattern) / "work";
  fs::create_directory(path_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_.parent_path(), ignored);
}

fs::path Scratch::write(const fs::path& name, const std::string& content) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << content;
  return path_ / name;
}

Finished Scratch::shell(const std::string& command) const {
  const fs::path out = path_.parent_path() / "out", err = path_.parent_path() / "err";
  const std::string script =
      "cd " + shell_quoted(path_) + " && PATH=" + shell_quoted(program().parent_path()) + ":$PATH bash -c " +
      shell_quoted(command) + " </dev/null >" + shell_quoted(out) + " 2>" + shell_quoted(err);
  const int status = std::system(script.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_file(out), read_file(err)};
}

}  // namespace slalom::test
