/* Voices: channel allocation, volume, pan, pitch and fades. */
#include "audio.h"

#include "engine/math/affine.h"

static const float longest_cross_fade = 60, widest_pitch = 16;

static int channel_number(const weft_audio *audio, const weft_channel *channel)
{
    return (int)(channel - audio->channels);
}

static void apply_levels(const weft_audio *audio, const weft_channel *channel)
{
    int number = channel_number(audio, channel);
    float buses =
        audio->bus_volumes[WEFT_BUS_ALL] *
        audio->bus_volumes[number >= WEFT_MUSIC_CHANNEL ? WEFT_BUS_MUSIC : WEFT_BUS_EFFECTS];
    if (audio->has_device)
        weft_mixer_set_levels(number, channel->volume * buses, channel->pan);
}

static void free_channel(weft_audio *audio, weft_channel *channel)
{
    channel->voice = 0;
    channel->sequence = ++audio->sequence;
}

static void stop_channel(weft_audio *audio, weft_channel *channel)
{
    free_channel(audio, channel);
    if (audio->has_device)
        weft_mixer_stop(channel_number(audio, channel));
}

static weft_channel *older(weft_channel *oldest, weft_channel *channel)
{
    return !oldest || channel->sequence < oldest->sequence ? channel : oldest;
}

/* Returns a free channel, or steals the oldest voice's. Returns NULL if every candidate loops. */
static weft_channel *choose_channel(weft_audio *audio, uint32_t sound, int max_voices)
{
    weft_channel *oldest_free = NULL, *oldest = NULL, *oldest_of_sound = NULL;
    int voices_of_sound = 0;
    for (int i = 0; i < WEFT_EFFECT_CHANNELS; i++) {
        weft_channel *channel = &audio->channels[i];
        if (!channel->voice) {
            oldest_free = older(oldest_free, channel);
            continue;
        }
        voices_of_sound += channel->sound == sound;
        if (channel->loops && !channel->stopping)
            continue;
        oldest = older(oldest, channel);
        oldest_of_sound =
            channel->sound == sound ? older(oldest_of_sound, channel) : oldest_of_sound;
    }
    return voices_of_sound >= max_voices ? oldest_of_sound : oldest_free ? oldest_free : oldest;
}

/* Stops all music, or for a cross-fade all but the latest, and returns a channel that is free. */
static weft_channel *choose_music_channel(weft_audio *audio, bool keeps_latest)
{
    weft_channel *first = &audio->channels[WEFT_MUSIC_CHANNEL], *second = first + 1;
    weft_channel *latest = !second->voice || (first->voice && second->stopping) ? first : second;
    weft_channel *other = latest == first ? second : first;
    stop_channel(audio, other);
    if (!keeps_latest || !latest->voice || latest->paused)
        stop_channel(audio, latest);
    return other;
}

/* Music that is playing goes on for `overlap` seconds. */
static weft_voice start(weft_sound sound, float volume, float pan, bool loops, float overlap)
{
    weft_audio *audio;
    const weft_sound_entry *entry = weft_sound_resolve(sound, &audio);
    if (!entry || !weft_check_finite(&volume, 1, "a volume") ||
        !weft_check_finite(&pan, 1, "a pan"))
        return (weft_voice){0};
    uint32_t index = weft_id_index(sound.id);
    weft_channel *channel = entry->source.streamed
                                ? choose_music_channel(audio, overlap > 0)
                                : choose_channel(audio, index, entry->max_voices);
    if (!channel)
        return (weft_voice){0};
    if (!entry->source.streamed)
        stop_channel(audio, channel);
    weft_engine_slot *slot = audio->sounds.engine;
    int number = channel_number(audio, channel);
    *channel =
        (weft_channel){.voice = weft_id_make(slot, (uint32_t)number, weft_next_generation(slot)),
                       .sequence = channel->sequence,
                       .sound = index,
                       .loops = loops,
                       .seconds_left = entry->source.seconds,
                       .volume = weft_clamp(volume, 0, 1),
                       .pan = weft_clamp(pan, -1, 1),
                       .pitch = 1};
    channel->last_voice = channel->voice;
    apply_levels(audio, channel);
    if (audio->has_device)
        weft_mixer_start(number, entry->source, loops, overlap);
    return (weft_voice){channel->voice};
}

weft_voice weft_sound_play(weft_sound sound, float volume, float pan)
{
    return start(sound, volume, pan, false, 0);
}

weft_voice weft_sound_loop(weft_sound sound, float volume, float pan)
{
    return start(sound, volume, pan, true, 0);
}

/* Returns NULL, without reporting an error, if the voice has ended. */
static weft_channel *channel_of(weft_voice voice, weft_audio **audio)
{
    uint32_t number = weft_id_index(voice.id);
    *audio = voice.id ? weft_audio_of_handle(voice.id) : NULL;
    return *audio && number < WEFT_CHANNELS && (*audio)->channels[number].voice == voice.id
               ? &(*audio)->channels[number]
               : NULL;
}

static void advance_fade(weft_audio *audio, weft_channel *channel, float seconds)
{
    bool finishes = seconds >= channel->fade_seconds_left;
    float difference = channel->fade_target - channel->volume;
    channel->volume = finishes
                          ? channel->fade_target
                          : channel->volume + difference * seconds / channel->fade_seconds_left;
    channel->fade_seconds_left = finishes ? 0 : channel->fade_seconds_left - seconds;
    if (finishes && channel->stopping)
        stop_channel(audio, channel);
    else
        apply_levels(audio, channel);
}

static bool fade(weft_voice voice, float volume, float seconds, bool stops)
{
    if (!(seconds >= 0 && isfinite(seconds)))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a fade's seconds must be finite and not negative");
    weft_audio *audio;
    weft_channel *channel = channel_of(voice, &audio);
    if (!weft_check_finite(&volume, 1, "a volume") || !channel)
        return false;
    channel->fade_target = weft_clamp(volume, 0, 1);
    channel->fade_seconds_left = stops && channel->paused ? 0 : seconds;
    channel->stopping = stops;
    advance_fade(audio, channel, 0);
    return true;
}

bool weft_voice_fade_to(weft_voice voice, float volume, float seconds)
{
    return fade(voice, volume, seconds, false);
}

weft_voice weft_sound_cross_fade(weft_sound music, float volume, float seconds)
{
    weft_audio *audio;
    const weft_sound_entry *entry = weft_sound_resolve(music, &audio);
    if (!entry || !weft_check_finite(&volume, 1, "a volume"))
        return (weft_voice){0};
    if (!entry->source.streamed || !(seconds >= 0 && seconds <= longest_cross_fade)) {
        weft_report(WEFT_ERROR_ARGUMENT, "a cross-fade takes music, and from 0 to %g seconds",
                    (double)longest_cross_fade);
        return (weft_voice){0};
    }
    const weft_voice voice = start(music, 0, 0, true, seconds);
    for (int i = WEFT_MUSIC_CHANNEL; i < WEFT_CHANNELS; i++) {
        const weft_voice each = {audio->channels[i].voice};
        fade(each, each.id == voice.id ? volume : 0, seconds, each.id != voice.id);
    }
    return voice;
}

/* If the game's time runs ahead, the device is still playing a voice that has ended. */
static void silence_if_ended(weft_voice voice)
{
    uint32_t number = weft_id_index(voice.id);
    const weft_audio *audio = voice.id ? weft_audio_of_handle(voice.id) : NULL;
    if (audio && audio->has_device && number < WEFT_CHANNELS && !audio->channels[number].voice &&
        audio->channels[number].last_voice == voice.id)
        weft_mixer_stop((int)number);
}

bool weft_voice_stop(weft_voice voice, float seconds)
{
    silence_if_ended(voice);
    return fade(voice, 0, seconds, true);
}

bool weft_voice_set_pan(weft_voice voice, float pan)
{
    weft_audio *audio;
    weft_channel *channel = channel_of(voice, &audio);
    if (!weft_check_finite(&pan, 1, "a pan") || !channel)
        return false;
    channel->pan = weft_clamp(pan, -1, 1);
    apply_levels(audio, channel);
    return true;
}

float weft_voice_pan(weft_voice voice)
{
    weft_audio *audio;
    const weft_channel *channel = channel_of(voice, &audio);
    return channel ? channel->pan : 0;
}

bool weft_voice_set_pitch(weft_voice voice, float pitch)
{
    weft_audio *audio;
    weft_channel *channel = channel_of(voice, &audio);
    if (!weft_check_finite(&pitch, 1, "a pitch") || !channel)
        return false;
    if (channel_number(audio, channel) >= WEFT_MUSIC_CHANNEL)
        return weft_fail(WEFT_ERROR_ARGUMENT,
                         "music is streamed at its own pitch; load the sound as an effect");
    channel->pitch = weft_clamp(pitch, 1 / widest_pitch, widest_pitch);
    if (audio->has_device)
        weft_mixer_set_pitch(channel_number(audio, channel), channel->pitch);
    return true;
}

float weft_voice_pitch(weft_voice voice)
{
    weft_audio *audio;
    const weft_channel *channel = channel_of(voice, &audio);
    return channel ? channel->pitch : 0;
}

bool weft_voice_set_paused(weft_voice voice, bool paused)
{
    weft_audio *audio;
    weft_channel *channel = channel_of(voice, &audio);
    if (!channel)
        return false;
    channel->paused = paused;
    if (audio->has_device)
        weft_mixer_pause(channel_number(audio, channel), paused);
    return true;
}

bool weft_voice_paused(weft_voice voice)
{
    weft_audio *audio;
    const weft_channel *channel = channel_of(voice, &audio);
    return channel && channel->paused;
}

bool weft_voice_is_active(weft_voice voice)
{
    weft_audio *audio;
    return channel_of(voice, &audio) != NULL;
}

static weft_audio *audio_with_bus(weft_engine engine, weft_bus bus)
{
    if ((unsigned)bus <= WEFT_BUS_MUSIC)
        return weft_audio_of(engine);
    weft_report(WEFT_ERROR_ARGUMENT, "%d is not a WEFT_BUS_ value", (int)bus);
    return NULL;
}

bool weft_audio_set_volume(weft_engine engine, weft_bus bus, float volume)
{
    weft_audio *audio = audio_with_bus(engine, bus);
    if (!audio || !weft_check_finite(&volume, 1, "a volume"))
        return false;
    audio->bus_volumes[bus] = weft_clamp(volume, 0, 1);
    for (int i = 0; i < WEFT_CHANNELS; i++)
        apply_levels(audio, &audio->channels[i]);
    return true;
}

float weft_audio_volume(weft_engine engine, weft_bus bus)
{
    const weft_audio *audio = audio_with_bus(engine, bus);
    return audio ? audio->bus_volumes[bus] : 0;
}

void weft_voices_advance(weft_services *services, void *state, float seconds)
{
    (void)services;
    weft_audio *audio = state;
    for (int i = 0; i < WEFT_CHANNELS; i++) {
        weft_channel *channel = &audio->channels[i];
        if (!channel->voice || channel->paused)
            continue;
        if (channel->fade_seconds_left > 0)
            advance_fade(audio, channel, seconds);
        channel->seconds_left -= (double)(seconds * channel->pitch);
        /* Music that is fading out may have another waiting for its stream. */
        if (channel->voice && !channel->loops && channel->seconds_left <= 0)
            (i >= WEFT_MUSIC_CHANNEL && channel->stopping ? stop_channel : free_channel)(audio,
                                                                                         channel);
    }
}

void weft_voices_stop_sound(weft_audio *audio, uint32_t sound)
{
    for (int i = 0; i < WEFT_CHANNELS; i++) {
        if (audio->channels[i].voice && audio->channels[i].sound == sound)
            stop_channel(audio, &audio->channels[i]);
    }
}

void weft_voices_restart_sound(weft_audio *audio, uint32_t sound)
{
    const weft_sound_entry *entry = weft_pool_at(&audio->sounds, sound);
    for (int i = 0; i < WEFT_CHANNELS; i++) {
        weft_channel *channel = &audio->channels[i];
        if (!channel->voice || channel->sound != sound)
            continue;
        channel->seconds_left = entry->source.seconds;
        if (!audio->has_device)
            continue;
        apply_levels(audio, channel);
        weft_mixer_start(i, entry->source, channel->loops, channel->fade_seconds_left);
        weft_mixer_pause(i, channel->paused);
    }
}
