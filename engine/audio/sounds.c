/* Loads sounds, caches them by path, and defines the audio service. */
#include "audio.h"

#include "compressed.h"
#include "engine/io/path.h"
#include "wave.h"

static const weft_service audio_service;

enum {
    DEFAULT_RATE = 44100,
    MIN_RATE = 4000,
    MAX_RATE = 192000,
    DEFAULT_VOICES = 4,
    MIN_FILE_RATE = 1000,
    MAX_FILE_RATE = 768000,
    MAX_FILE_CHANNELS = 8,
    MAX_EFFECT_MINUTES = 25, /* which the mixer decodes to just under 256 MiB */
    MAX_MUSIC_MINUTES = 600
};

weft_audio *weft_audio_of(weft_engine engine)
{
    weft_services *services = weft_services_of(engine);
    weft_audio *audio = services ? weft_service_need(services, &audio_service) : NULL;
    if (audio && !audio->sounds.engine)
        *audio = (weft_audio){.has_device = weft_mixer_open(services->is_headless),
                              .sounds =
                                  weft_pool_make(services->slot, "sound", sizeof(weft_sound_entry)),
                              .bus_volumes = {1, 1, 1}};
    return audio;
}

weft_audio *weft_audio_of_handle(uint64_t id)
{
    return weft_service_state(id, &audio_service);
}

weft_sound_entry *weft_sound_resolve(weft_sound sound, weft_audio **audio)
{
    *audio = weft_audio_of_handle(sound.id);
    if (!*audio)
        weft_report_handle(sound.id, "sound");
    uint32_t index = *audio ? weft_pool_resolve(&(*audio)->sounds, sound.id) : 0;
    return index ? weft_pool_at(&(*audio)->sounds, index) : NULL;
}

static void free_entry(const weft_sound_entry *entry)
{
    if (entry->source.data)
        weft_mixer_unload(entry->source);
    weft_free(entry->file.data);
    weft_free(entry->path);
    weft_watch_destroy(entry->watch);
}

static bool check_format(weft_sound_format format, int max_minutes)
{
    if (format.frames <= 0)
        return weft_fail(WEFT_ERROR_FORMAT, "the sound holds no samples; export it again");
    if (format.channels > MAX_FILE_CHANNELS)
        return weft_fail(WEFT_ERROR_LIMIT, "the sound has %d channels, and the limit is %d",
                         format.channels, MAX_FILE_CHANNELS);
    if (format.rate < MIN_FILE_RATE || format.rate > MAX_FILE_RATE)
        return weft_fail(WEFT_ERROR_LIMIT, "a file's sample rate must be from %d to %d, but is %d",
                         MIN_FILE_RATE, MAX_FILE_RATE, format.rate);
    return format.frames <= (int64_t)max_minutes * 60 * format.rate ||
           weft_fail(WEFT_ERROR_LIMIT,
                     "the sound is too long; an effect may last %d minutes, and music %d",
                     MAX_EFFECT_MINUTES, MAX_MUSIC_MINUTES);
}

/* The mixer streams WAV through a reader of its own, which refuses some valid files and repeats a
 * sampler's loop without end. So it is given a plain file in place of the original. */
static bool read_wave(weft_sound_entry *entry, bool is_streamed, weft_sound_format *format)
{
    weft_bytes plain;
    if (!weft_wave_read(entry->file, format, is_streamed ? &plain : NULL))
        return false;
    if (is_streamed) {
        weft_free(entry->file.data);
        entry->file = plain;
    }
    return true;
}

static bool measure(const weft_audio *audio, weft_sound_entry *entry)
{
    if (!entry->file.size)
        return weft_fail(WEFT_ERROR_FORMAT, "the file is empty");
    if (!weft_is_wave(entry->file) && !weft_compressed_is_supported())
        return true;
    int max_minutes = entry->source.streamed ? MAX_MUSIC_MINUTES : MAX_EFFECT_MINUTES;
    weft_sound_format format = {0};
    bool ok = weft_is_wave(entry->file)
                  ? read_wave(entry, audio->has_device && entry->source.streamed, &format)
                  : weft_compressed_measure(entry->file, 60.0 * max_minutes, &format);
    if (!ok || !check_format(format, max_minutes))
        return false;
    entry->source.seconds = (double)format.frames / format.rate;
    return true;
}

static bool decode(const weft_audio *audio, weft_sound_entry *entry)
{
    if (!measure(audio, entry) ||
        (audio->has_device &&
         !weft_mixer_load(&entry->source, entry->file, entry->source.streamed)))
        return false;
    if (!entry->source.data || !entry->source.streamed) {
        weft_free(entry->file.data);
        entry->file = (weft_bytes){0};
    }
    return true;
}

static bool read_file(const weft_audio *audio, const char *path, weft_sound_entry *entry)
{
    weft_error_context place;
    weft_context_push_file(&place, path);
    bool ok = weft_file_read(audio->sounds.engine->services->mounts, path, &entry->file) &&
              decode(audio, entry);
    weft_context_pop(&place);
    return ok;
}

static bool reload(void *context, uint32_t index)
{
    weft_audio *audio = context;
    weft_sound_entry *entry = weft_pool_at(&audio->sounds, index);
    weft_sound_entry fresh = {.source.streamed = entry->source.streamed};
    if (!read_file(audio, entry->path, &fresh)) {
        free_entry(&fresh);
        return false;
    }
    free_entry(&(weft_sound_entry){.file = entry->file, .source = entry->source});
    entry->file = fresh.file;
    entry->source = fresh.source;
    weft_voices_restart_sound(audio, index);
    return true;
}

static bool load(weft_audio *audio, const weft_sound_desc *desc, weft_sound_entry *entry)
{
    if (!entry->path)
        return weft_wave_encode(desc->samples, desc->sample_count, desc->sample_rate,
                                &entry->file) &&
               decode(audio, entry);
    entry->watch =
        weft_watch_begin(audio->sounds.engine->services->mounts->watches, reload, audio, 0);
    bool ok = entry->watch && read_file(audio, entry->path, entry);
    return weft_watch_end(entry->watch) && ok;
}

/* Returns the cached sound, or loads it. Takes ownership of `entry`, even on failure. */
static uint32_t acquire(weft_audio *audio, const weft_sound_desc *desc, weft_sound_entry entry)
{
    weft_pool_key key = {entry.path, (uint64_t)entry.max_voices * 2 + entry.source.streamed};
    uint32_t cached = entry.path ? weft_pool_find(&audio->sounds, key) : 0;
    uint32_t index = !cached && load(audio, desc, &entry) ? weft_pool_add(&audio->sounds) : 0;
    if (index && (!entry.path || weft_pool_set_key(&audio->sounds, index, key))) {
        *(weft_sound_entry *)weft_pool_at(&audio->sounds, index) = entry;
        if (entry.watch)
            entry.watch->item = index;
        return index;
    }
    if (index)
        weft_pool_remove(&audio->sounds, index);
    free_entry(&entry);
    return cached;
}

static bool check_desc(const weft_sound_desc *desc)
{
    if (!desc->path == !(desc->samples && desc->sample_count))
        return weft_fail(WEFT_ERROR_ARGUMENT, "a sound takes either a path or samples");
    if (desc->sample_rate < MIN_RATE || desc->sample_rate > MAX_RATE)
        return weft_fail(WEFT_ERROR_ARGUMENT, "a sample rate must be from %d to %d, but is %d",
                         MIN_RATE, MAX_RATE, desc->sample_rate);
    return desc->max_voices > 0 ||
           weft_fail(WEFT_ERROR_ARGUMENT, "a sound's max_voices cannot be negative");
}

weft_sound weft_sound_create(weft_engine engine, const weft_sound_desc *desc)
{
    weft_sound_desc resolved = desc ? *desc : (weft_sound_desc){0};
    resolved.sample_rate = resolved.sample_rate ? resolved.sample_rate : DEFAULT_RATE;
    resolved.max_voices = resolved.max_voices ? resolved.max_voices : DEFAULT_VOICES;
    weft_audio *audio = check_desc(&resolved) ? weft_audio_of(engine) : NULL;
    weft_sound_entry entry = {audio && resolved.path ? weft_path_normalize(resolved.path) : NULL,
                              .source.streamed = resolved.music, .max_voices = resolved.max_voices};
    if (!audio || (resolved.path && !entry.path))
        return (weft_sound){0};
    return (weft_sound){weft_pool_id(&audio->sounds, acquire(audio, &resolved, entry))};
}

bool weft_sound_destroy(weft_sound sound)
{
    weft_audio *audio;
    const weft_sound_entry *entry = weft_sound_resolve(sound, &audio);
    if (!entry)
        return false;
    uint32_t index = weft_id_index(sound.id);
    weft_voices_stop_sound(audio, index);
    free_entry(entry);
    weft_pool_remove(&audio->sounds, index);
    return true;
}

float weft_sound_seconds(weft_sound sound)
{
    weft_audio *audio;
    const weft_sound_entry *entry = weft_sound_resolve(sound, &audio);
    return entry ? (float)entry->source.seconds : 0;
}

bool weft_audio_has_device(weft_engine engine)
{
    const weft_audio *audio = weft_audio_of(engine);
    return audio && audio->has_device;
}

static void release(weft_services *services, void *state)
{
    (void)services;
    weft_audio *audio = state;
    for (uint32_t i = 0; (i = weft_pool_next(&audio->sounds, i));)
        free_entry(weft_pool_at(&audio->sounds, i));
    weft_pool_free(&audio->sounds);
    if (audio->has_device)
        weft_mixer_close();
}

static const weft_service audio_service = {WEFT_SERVICE_AUDIO, .state_size = sizeof(weft_audio),
                                           .update = weft_voices_advance, .release = release};
