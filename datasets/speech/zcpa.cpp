#include "datasets/speech/zcpa.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

namespace slalom::data {
namespace {

constexpr std::size_t channel_count = 16, half_taps = 50;  // 101 taps, symmetric about the middle one
constexpr double hop = zcpa_rate / 100.0;                  // 10 ms
constexpr double silence_decibels = 25, window_periods = 10, lowest_bark = 1.5;
constexpr double pi = std::numbers::pi;

using Histogram = std::array<double, zcpa_bins>;

struct Channel {
  double centre;                          // Hz
  std::array<float, half_taps + 1> taps;  // from the middle outwards
};

// Zwicker and Terhardt's approximations.
double bark(double hertz) {
  return 13 * std::atan(0.00076 * hertz) + 3.5 * std::atan(std::pow(hertz / 7500, 2));
}
double critical_band(double hertz) { return 25 + 75 * std::pow(1 + 1.4 * std::pow(hertz / 1000, 2), 0.69); }

// A Hamming-windowed band-pass filter, with a gain of 1 at its centre. On Greenwood's map of the
// cochlea, even steps in place multiply the frequency plus 165.4 Hz by a constant.
Channel make_channel(std::size_t number) {
  constexpr double shift = 165.4, lowest = 200 + shift, highest = 4000 + shift;
  Channel channel{lowest * std::pow(highest / lowest, static_cast<double>(number) / (channel_count - 1)) -
                  shift};
  const double turn = 2 * pi * channel.centre / zcpa_rate,
               band = pi * critical_band(channel.centre) / zcpa_rate;
  double gain = 0;
  for (std::size_t tap = 0; tap <= half_taps; ++tap) {
    const auto k = static_cast<double>(tap);
    const double window = 0.54 + 0.46 * std::cos(pi * k / half_taps);
    // The middle tap is halved, because the filter below applies it twice.
    channel.taps[tap] =
        static_cast<float>(tap == 0 ? 0.5 : window * std::cos(turn * k) * std::sin(band * k) / (band * k));
    gain += 2 * channel.taps[tap] * std::cos(turn * k);
  }
  for (float& tap : channel.taps) tap /= static_cast<float>(gain);
  return channel;
}

// From the first to the last 10 ms that are not silent.
std::span<const float> without_silence(std::span<const float> samples) {
  constexpr auto frame = static_cast<std::size_t>(hop);
  std::vector<double> energies(samples.size() / frame + 1);
  for (std::size_t i = 0; i < samples.size(); ++i) energies[i / frame] += double{samples[i]} * samples[i];
  const double threshold = std::ranges::max(energies) * std::pow(10, -silence_decibels / 10);
  const auto loud = [&](double energy) { return energy > threshold; };
  const std::size_t first = std::ranges::find_if(energies, loud) - energies.begin();
  const std::size_t end = energies.rend() - std::find_if(energies.rbegin(), energies.rend(), loud);
  if (first >= end) return {};
  return samples.first(std::min(end * frame, samples.size())).subspan(first * frame);
}

constexpr std::size_t block = 32;  // outputs that stay in registers while the taps go by

// `padded` has half_taps zeros before the samples, and half_taps + block after them.
std::vector<float> filtered(const std::vector<float>& padded, std::size_t count, const Channel& channel) {
  std::vector<float> output(count + block);
  for (std::size_t first = 0; first < count; first += block) {
    std::array<float, block> sums{};
    for (std::size_t tap = 0; tap <= half_taps; ++tap) {
      const float *before = &padded[first + half_taps - tap], *after = &padded[first + half_taps + tap];

      for (std::size_t i = 0; i < block; ++i) sums[i] += channel.taps[tap] * (before[i] + after[i]);
    }
    std::ranges::copy(sums, &output[first]);
  }
  output.resize(count);
  return output;
}

// Each interval between upward zero crossings counts in every frame whose window holds it.
void add_intervals(const std::vector<float>& signal, double centre, std::vector<Histogram>& frames) {
  const double reach = window_periods / 2 * zcpa_rate / centre;
  double start = -1, peak = 0;
  for (std::size_t i = 1; i < signal.size(); ++i) {
    if (signal[i - 1] < 0 && signal[i] >= 0) {
      const double end = static_cast<double>(i) - signal[i] / (signal[i] - signal[i - 1]);
      for (double frame = std::max(0.0, std::ceil((end - reach) / hop));
           start >= 0 && frame * hop - reach <= start && frame < static_cast<double>(frames.size()); ++frame)
        if (const double bin = bark(zcpa_rate / (end - start)) - lowest_bark; bin >= 0 && bin < zcpa_bins)
          frames[static_cast<std::size_t>(frame)][static_cast<std::size_t>(bin)] += std::log1p(100 * peak);
      start = end;
      peak = 0;
    }
    peak = std::max<double>(peak, signal[i]);
  }
}

// Frames at even steps along the path that the histogram travels, so that a drawn-out sound counts once.
Features along_path(const std::vector<Histogram>& frames) {
  std::vector<double> travelled{0};
  for (std::size_t frame = 1; frame < frames.size(); ++frame) {
    double squares = 0;
    for (std::size_t bin = 0; bin < zcpa_bins; ++bin)
      squares += std::pow(frames[frame][bin] - frames[frame - 1][bin], 2);
    travelled.push_back(travelled.back() + std::sqrt(squares));
  }
  Features features{};
  for (std::size_t step = 0, to = 1; step < zcpa_frames; ++step) {
    const double place = travelled.back() * static_cast<double>(step) / (zcpa_frames - 1);
    while (to + 1 < frames.size() && travelled[to] < place) ++to;
    const double leg = travelled[to] - travelled[to - 1];
    const double share = leg > 0 ? std::min((place - travelled[to - 1]) / leg, 1.0) : 0;
    for (std::size_t bin = 0; bin < zcpa_bins; ++bin)
      features[step * zcpa_bins + bin] =
          static_cast<float>(std::lerp(frames[to - 1][bin], frames[to][bin], share));
  }
  if (const float largest = std::ranges::max(features); largest > 0)
    for (float& feature : features) feature /= largest;
  return features;
}

}  // namespace

Features zcpa(std::span<const float> samples) {
  static const auto channels = [] {
    std::array<Channel, channel_count> all{};
    for (std::size_t number = 0; number < channel_count; ++number) all[number] = make_channel(number);
    return all;
  }();
  const auto word = without_silence(samples);
  if (word.empty()) return {};
  const float peak = std::abs(std::ranges::max(word, {}, [](float sample) { return std::abs(sample); }));
  std::vector<float> padded(word.size() + 2 * half_taps + block);
  std::ranges::transform(word, &padded[half_taps], [&](float sample) { return sample / peak; });

  std::vector<Histogram> frames(std::max<std::size_t>(2, std::ceil(static_cast<double>(word.size()) / hop)));
  for (const auto& channel : channels)
    add_intervals(filtered(padded, word.size(), channel), channel.centre, frames);
  return along_path(frames);
}

}  // namespace slalom::data
