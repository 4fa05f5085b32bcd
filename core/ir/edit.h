// Every way in which a function can change. Only the journal applies these, so nothing changes unrecorded.
#pragma once

#include "core/ir/function.h"

typedef enum IR_SMALL {
    IR_EDIT_INSERT,          // `created` becomes the instruction `target`, directly before `created.insert_before`
    IR_EDIT_ERASE,           // `target` has no uses left
    IR_EDIT_ERASE_DEAD,      // likewise, but it goes as a dead operand, so debug records are salvaged
    IR_EDIT_REPLACE_USES,    // of `target`, by `value`
    IR_EDIT_SET_OPERAND,     // `operand.index` of `target` becomes `operand.value`
    IR_EDIT_SET_RUNTIME,     // the callee becomes `runtime`
    IR_EDIT_SET_TAIL,        // to `tail`
    IR_EDIT_SET_NOUNWIND,    // on the call site
    IR_EDIT_SPLIT_EDGE,      // the normal edge of the invoke `target` gets a new block with a new branch
    IR_EDIT_DROP_BUNDLE,     // the attached-call bundle goes; the call keeps its id
    IR_EDIT_RETARGET_BUNDLE, // the attached-call bundle names `runtime`
    IR_EDIT_DECLARE,         // the module declares `runtime`; there is no target
    IR_EDIT_ADD_UNDEF,       // `target` becomes the constant `ptr undef`, spelled `name`
    IR_EDIT_SET_READONLY,    // memory(read) on the call site, or the reading part of what it already has
    IR_EDIT_SET_IMPRECISE,   // to `node`, or precise for IR_NO_NODE
} IrEditKind;

typedef struct {
    IrForm form;
    IrRuntime runtime;
    IrTail tail;
    bool nounwind;
    IrValueId insert_before;
    IrValueId operands[2]; // IR_NO_VALUE for those it does not have
    IrValueId funclet;
    IrValueId source;
    IrNodeId imprecise;
    IrText text; // for IR_FORM_TEXT
} IrNewInstruction;

typedef struct {
    IrEditKind kind;
    IrValueId target;
    union {
        IrNewInstruction created;
        IrValueId value;
        struct {
            guint32 index;
            IrValueId value;
        } operand;
        IrRuntime runtime;
        IrTail tail;
        IrNodeId node;
        IrText name;
        bool leaves_undef; // of an erasure: a debug record that loses its value gets undef, not poison
    };
} IrEdit;

// An instruction of this form with up to one operand and nothing else set.
IrNewInstruction ir_new_instruction(IrForm form, IrRuntime runtime, IrValueId operand, IrValueId insert_before);

static inline bool ir_edit_adds_value(const IrEdit *edit)
{
    return edit->kind == IR_EDIT_INSERT || edit->kind == IR_EDIT_SPLIT_EDGE || edit->kind == IR_EDIT_ADD_UNDEF;
}

// New instructions and blocks take the next free id, so the same edits always give the same ids.
void ir_apply(IrFunction *function, const IrEdit *edit);
