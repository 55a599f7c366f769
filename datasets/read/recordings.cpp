// Tables from recordings of single words.
#include <sndfile.h>
#include <soxr.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>

#include "core/support/error.hpp"
#include "core/support/resources.hpp"
#include "core/support/wording.hpp"
#include "datasets/read/file.hpp"
#include "datasets/read/readers.hpp"
#include "datasets/speech/zcpa.hpp"
#include "datasets/table/limits.hpp"

namespace slalom::data {
namespace {

namespace fs = std::filesystem;

// Lets libsndfile read from memory, since the file may have been gzipped.
struct MemoryFile {
  std::string_view bytes;
  sf_count_t place = 0;

  static MemoryFile& of(void* self) { return *static_cast<MemoryFile*>(self); }
  static sf_count_t length(void* self) { return static_cast<sf_count_t>(of(self).bytes.size()); }
  static sf_count_t tell(void* self) { return of(self).place; }
  static sf_count_t seek(sf_count_t offset, int whence, void* self) {
    const sf_count_t base = whence == SEEK_CUR ? tell(self) : whence == SEEK_END ? length(self) : 0;
    return of(self).place = base + std::clamp(offset, -base, length(self) - base);
  }
  static sf_count_t read(void* buffer, sf_count_t count, void* self) {
    const auto copied =
        static_cast<sf_count_t>(of(self).bytes.copy(static_cast<char*>(buffer), count, tell(self)));
    of(self).place += copied;
    return copied;
  }
};

std::vector<float> resampled(const std::vector<float>& samples, int rate, const std::string& origin) {
  std::vector<float> result(samples.size() * zcpa_rate / rate + 1);
  std::size_t count = 0;
  const soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
  static std::mutex resampling;  // soxr keeps tables in globals
  const std::scoped_lock lock(resampling);
  if (const soxr_error_t error =
          soxr_oneshot(rate, zcpa_rate, 1, samples.data(), samples.size(), nullptr, result.data(),
                       result.size(), &count, nullptr, &quality, nullptr))
    refuse("cannot resample {}: {}", origin, error);
  result.resize(count);
  return result;
}

// In mono, at zcpa_rate.
std::vector<float> samples_of(std::string_view bytes, const std::string& origin) {
  MemoryFile memory{bytes};
  SF_VIRTUAL_IO access{MemoryFile::length, MemoryFile::seek, MemoryFile::read, nullptr, MemoryFile::tell};
  SF_INFO info{};
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound(nullptr, sf_close);
  {
    static std::mutex opening;  // libsndfile keeps the outcome of an opening in globals
    const std::scoped_lock lock(opening);
    sound.reset(sf_open_virtual(&access, SFM_READ, &info, &memory));
    if (!sound)
      refuse("{} cannot be read as a recording ({}); remove it, or save it again", origin,
             sf_strerror(nullptr));
  }
  const double ratio = static_cast<double>(zcpa_rate) / info.samplerate;
  if (ratio > 4 || ratio < 0.01)
    refuse("{} is sampled at {} Hz, which cannot be speech; save it again", origin, info.samplerate);
  if (info.frames > static_cast<sf_count_t>(limits::recording_seconds) * info.samplerate)
    refuse("{} is longer than the limit of {} seconds; give one word in each file", origin,
           limits::recording_seconds);

  std::vector<float> mono, piece(1024 * static_cast<std::size_t>(info.channels));
  for (sf_count_t count = 0; (count = sf_readf_float(sound.get(), piece.data(), 1024)) > 0;)
    for (auto frame = piece.begin(); count-- > 0; frame += info.channels)
      mono.push_back(std::accumulate(frame, frame + info.channels, 0.0F));
  if (!std::ranges::all_of(mono, [](float sample) { return std::abs(sample) < 1e30F; }))
    refuse("{} holds samples that are not finite; remove it, or save it again", origin);
  return info.samplerate == zcpa_rate || mono.empty() ? mono : resampled(mono, info.samplerate, origin);
}

Table feature_table(const std::string& origin, std::vector<Features> features) {
  const auto kept = std::make_shared<const std::vector<Features>>(std::move(features));
  Table table{origin, kept->size()};
  for (std::size_t j = 0; j < Features().size(); ++j)
    table.columns.push_back({input_name(j), Values(kept, &kept->front()[j], sizeof(Features), Storage::f32)});
  return table;
}

std::vector<fs::path> recordings_in(const fs::path& folder) {
  auto files = visible_entries(folder);
  std::erase_if(files, [](const fs::path& file) {
    const auto name = folded(file.filename().string());
    return !name.ends_with(".wav") && !name.ends_with(".wav.gz");
  });
  return files;
}

struct Recordings {
  std::vector<fs::path> files;
  std::vector<std::string> words;  // none, if the files lie in the folder itself
};

// A folder such as _background_noise_ is no word.
Recordings find_words(const fs::path& folder) {
  Recordings found;
  for (const auto& entry : visible_entries(folder)) {
    const auto word = entry.filename().string();
    if (word.starts_with('_')) continue;
    for (auto& file : recordings_in(entry)) {
      found.files.push_back(std::move(file));
      found.words.push_back(word);
    }
  }
  return found;
}

void add_part(Reading& reading, Part part, const fs::path& folder, const Recordings& recordings) {
  const auto& files = recordings.files;
  require_memory(static_cast<double>(files.size()) * sizeof(Features), folder.string());
  std::vector<Features> features(files.size());
  in_parallel(files.size(), [&](std::size_t i) {
    features[i] = zcpa(samples_of(read_bytes(files[i]), files[i].string()));
  });
  if (const auto silent = std::ranges::count(features, Features{}); silent > 0)
    reading.notes.push_back(
        fmt::format("{} in {}", counted(silent, "silent recording"), one_line(folder.string())));
  Table& table = reading.tables[part].emplace(feature_table(folder.string(), std::move(features)));
  for (const auto& file : files) table.row_names.push_back(file.string());
  if (!recordings.words.empty()) table.columns.push_back(text_column("word", recordings.words));
  reading.outputs = recordings.words.empty() ? 0 : 1;
}

Reading no_recordings() { return {.format = "recordings, ZCPA-style features", .images = true}; }

}  // namespace

Reading read_recording(std::string_view bytes, const std::string& origin) {
  auto reading = no_recordings();
  reading.tables[Part::train] = feature_table(origin, {zcpa(samples_of(bytes, origin))});
  reading.outputs = 0;
  return reading;
}

std::optional<Reading> read_recordings(const fs::path& folder) {
  auto reading = no_recordings();
  for (const auto& entry : visible_entries(folder)) {
    const auto part = part_named(entry.filename().string());
    if (!part) continue;
    if (const auto recordings = find_words(entry); !recordings.files.empty()) {
      add_part(reading, *part, entry, recordings);
      reading.divided = true;
    }
  }
  if (reading.divided) return reading;
  auto recordings = find_words(folder);
  if (recordings.files.empty()) recordings.files = recordings_in(folder);
  if (recordings.files.empty()) return std::nullopt;
  add_part(reading, Part::train, folder, recordings);
  return reading;
}

}  // namespace slalom::data
