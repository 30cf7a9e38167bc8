/* Decodes WebP, still or animated, through libwebp. */
#include "image_formats.h"

#include <webp/decode.h>
#include <webp/demux.h>

static bool decode_frames(WebPAnimDecoder *decoder, weft_frame_sink *sink)
{
    WebPAnimInfo info;
    WebPAnimDecoderGetInfo(decoder, &info);
    sink->loops = (int)info.loop_count;
    uint32_t count = sink->wants_first_only ? 1 : info.frame_count;
    bool ok = true;
    for (int start = 0, end = 0; ok && count > 0; count--, start = end) {
        uint8_t *canvas;
        ok = (WebPAnimDecoderGetNext(decoder, &canvas, &end) ||
              weft_fail_to_decode("a frame is damaged")) &&
             sink->add(sink,
                       (weft_image){(int)info.canvas_width, (int)info.canvas_height,
                                    (weft_color *)canvas},
                       end - start);
    }
    return ok;
}

/* The decoder sums the frames' durations in an int. */
static bool check_duration(const WebPDemuxer *demuxer)
{
    WebPIterator frame;
    int64_t milliseconds = 0;
    for (bool more = WebPDemuxGetFrame(demuxer, 1, &frame); more; more = WebPDemuxNextFrame(&frame))
        milliseconds += frame.duration;
    WebPDemuxReleaseIterator(&frame);
    return milliseconds <= INT32_MAX || weft_fail_to_decode("it would last for weeks");
}

/* The demuxer reads only the headers, and allocates no canvas. */
static bool check_headers(const WebPData *data)
{
    WebPDemuxState state;
    WebPDemuxer *demuxer = WebPDemuxPartial(data, &state);
    bool ok = state == WEBP_DEMUX_DONE ||
              weft_fail_to_decode(state == WEBP_DEMUX_PARSE_ERROR ? "it is damaged or cut short"
                                                                  : "the file is cut short");
    ok = ok &&
         weft_check_animation_size((int)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                                   (int)WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT),
                                   WebPDemuxGetI(demuxer, WEBP_FF_FRAME_COUNT)) &&
         check_duration(demuxer);
    WebPDemuxDelete(demuxer);
    return ok;
}

bool weft_webp_decode(const void *bytes, size_t size, weft_frame_sink *sink)
{
    const WebPData data = {bytes, size};
    if (!check_headers(&data))
        return false;
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
    bool ok = decoder ? decode_frames(decoder, sink) : weft_fail_to_decode("it is damaged");
    WebPAnimDecoderDelete(decoder);
    return ok;
}
