// Colours, by the part that they play in a picture.
#pragma once

#include "core/graph/view.h"

// The enumerator, then its colour in each theme: light, dark, contrast, contrast-dark, projector.
// A fill lies under text. What must be told apart also differs in its word, mark or stroke.
#define GRAPH_COLORS(X)                                                     \
    X(BACKGROUND, 0xffffff, 0x1d1d20, 0xffffff, 0x000000, 0xffffff)         \
    X(BLOCK, 0xffffff, 0x28282c, 0xffffff, 0x000000, 0xffffff)              \
    X(HEADER, 0xf1f2f4, 0x36363c, 0xe6e6e6, 0x2a2a2a, 0xe4e7ec)             \
    X(BORDER, 0xa4a8b0, 0x6a6a74, 0x000000, 0xffffff, 0x555b66)             \
    X(RULE, 0xdcdee3, 0x45454c, 0x777777, 0x999999, 0xb8bdc6)               \
    X(TEXT, 0x1c1e22, 0xf0f0f3, 0x000000, 0xffffff, 0x000000)               \
    X(MUTED, 0x5f646d, 0xb0b0ba, 0x2b2b2b, 0xe0e0e0, 0x3d424b)              \
    X(FAINT, 0x71767f, 0x9696a0, 0x4a4a4a, 0xbdbdbd, 0x5c626c)              \
    X(EDGE, 0x858a93, 0x8c8c97, 0x333333, 0xd0d0d0, 0x5c626c)               \
    X(ACCENT, 0x1a5fb4, 0x7cb4f5, 0x003c99, 0x8ec5ff, 0x0049b0)             \
    X(ON_ACCENT, 0xffffff, 0x10141c, 0xffffff, 0x000000, 0xffffff)          \
    X(ACCENT_FILL, 0xe4eefb, 0x27384f, 0xd6e6ff, 0x0c2647, 0xd5e5fc)        \
    X(MOVE, 0x9e5200, 0xf2a950, 0x803d00, 0xffbe66, 0x944600)               \
    X(MOVE_FILL, 0xfde6c0, 0x54401f, 0xffdfa8, 0x4a3000, 0xffdca0)          \
    X(REMOVED, 0xb3261e, 0xff9a90, 0x8f0000, 0xffa8a0, 0xa81810)            \
    X(REMOVED_FILL, 0xfde9e7, 0x4b2d2d, 0xffd9d6, 0x4a1010, 0xffd8d3)       \
    X(ADDED, 0x0b7350, 0x74d9ae, 0x00512f, 0x86f0c0, 0x00613f)              \
    X(ADDED_FILL, 0xdff5ea, 0x214236, 0xc8f2dc, 0x06381f, 0xc6efda)         \
    X(ASSUMED, 0x7b3aa6, 0xd3a6f5, 0x5a1485, 0xe2b8ff, 0x6a2499)            \
    X(CURRENT_FILL, 0xfff3b0, 0x554c18, 0xffee80, 0x4d4400, 0xffec8a)       \
    X(CURRENT, 0x8a6d00, 0xf0d553, 0x5c4800, 0xffe95c, 0x755c00)            \
    X(NONE_FILL, 0xf4f5f6, 0x303035, 0xf0f0f0, 0x1a1a1a, 0xeff0f2)          \
    X(RETAIN, 0xcde4fb, 0x25496f, 0xb8d9ff, 0x0f3d70, 0xb5d7fb)             \
    X(CAN_RELEASE, 0xfde2b4, 0x64471a, 0xffd48a, 0x5e3c00, 0xfdd48e)        \
    X(USE, 0xc6ecd9, 0x1f5541, 0xa8e6c6, 0x0a4a2e, 0xaae3c6)                \
    X(STOP, 0xf9cfc4, 0x6e3429, 0xffb8a6, 0x6e2010, 0xf8b9a9)               \
    X(MOVABLE, 0xe6d7f6, 0x4e3a6e, 0xdcc4f7, 0x44257a, 0xdac4f4)            \
    X(RETAIN_RIBBON, 0x4a94e8, 0x5aa2f0, 0x1a5fb4, 0x7cb8ff, 0x2f7fdc)      \
    X(CAN_RELEASE_RIBBON, 0xe89a1c, 0xe8a63c, 0xb06a00, 0xffc04d, 0xdc8a00) \
    X(USE_RIBBON, 0x2fa872, 0x46c08a, 0x0b7350, 0x5fe0a6, 0x1c9660)         \
    X(STOP_RIBBON, 0xdb5a42, 0xea7a64, 0xb3261e, 0xff9580, 0xcc452c)        \
    X(MOVABLE_RIBBON, 0x9a63d4, 0xb58ae8, 0x6a2499, 0xd0a8ff, 0x8848cc)     \
    X(LOOP, 0x0c7285, 0x62c8da, 0x00505e, 0x7fe3f5, 0x006073)               \
    X(LOOP_FILL, 0xe3f4f7, 0x233c42, 0xd0eef3, 0x06323a, 0xd2eef3)          \
    X(NOTE, 0x9a7b00, 0xd9bd4a, 0x5c4800, 0xffe95c, 0x806400)               \
    X(NOTE_FILL, 0xfff6c8, 0x4a421c, 0xfff6c8, 0x332d00, 0xfff3b8)          \
    X(HIGHLIGHT, 0xd6217f, 0xff79bd, 0xa80059, 0xff8fc9, 0xc4106e)          \
    X(CAPTION_FILL, 0x1f2430, 0x32333a, 0x000000, 0x2a2a2a, 0x161a23)       \
    X(CAPTION, 0xffffff, 0xffffff, 0xffffff, 0xffffff, 0xffffff)            \
    X(PAIRED, 0xdadce0, 0x50505a, 0xcccccc, 0x444444, 0xcbced4)

#define GRAPH_COLOR_ENUMERATOR(name, ...) GRAPH_COLOR_##name,
typedef enum IR_SMALL { GRAPH_NO_COLOR, GRAPH_COLORS(GRAPH_COLOR_ENUMERATOR) GRAPH_N_COLORS } GraphColor;

// 0xRRGGBB.
guint32 graph_color_rgb(GraphTheme theme, GraphColor color);
// What to multiply line widths by.
double graph_line_weight(GraphTheme theme);
// The fill under a state's name, and the stronger colour of its ribbon.
GraphColor graph_state_color(JournalState state);
GraphColor graph_ribbon_color(JournalState state);
// The fill under a fate's name.
GraphColor graph_fate_color(ResultFate fate);
