package logs

// field is something that a row may say.
type field int

const (
	fieldInput field = iota
	fieldOutput
	fieldID
	fieldTime
	fieldHistory
	fieldToolCalls
	fieldCount
	fieldNote
	fieldCost
	fieldThumbsDown
	fieldFeedback
	fieldEscalated
	fieldError
	fieldSafety
	fieldParty
	fieldTranscript // the whole conversation, beside an input of its own
	fieldSignals    // objects and lists of named signals or scores
	fieldStatus
	fieldSpan
	fieldParent
	fieldKind
	fieldName // of a tool or a score
	fieldValue
	fieldChildren // rows nested in this one
	fieldTotal
)

// Fields are the names that [Options.Map] takes.
var Fields = []string{
	"input", "output", "id", "timestamp", "history", "tool_calls", "count", "note",
	"cost", "thumbs_down", "feedback", "escalated", "error", "safety",
}

// role is what a row is to a record.
type role uint8

const (
	roleExchange role = iota // the whole of one
	roleCase                 // a line of goldset's own export
	roleTrace                // the head of a trace
	roleSpan                 // a step of a trace
	roleRequest              // a half, whose id is unique only within its batch
	roleResponse             // the other half
	roleMessage              // one message of a conversation
	roleStored               // one message of a stored completion's request
	roleScore                // feedback on a trace, a span or a record
)

// shape is one way of logging. All lists are separated by spaces, and all names
// are compared folded. A row has the first shape with a mark that it bears: all
// the fields joined by "+". Of a field's paths, the first with a value counts.
// Top-level fields named like signals count in every shape.
type shape struct {
	name  string
	role  role
	marks string
	paths [fieldTotal]string
	// wrapped means that inputs and outputs are an application's own values,
	// perhaps as JSON in a string, and the text is to be looked for inside.
	wrapped bool
}

// plain reports whether s is the shape of a team's own log.
func (s *shape) plain() bool { return s != nil && s.marks == inputNames }

const (
	askedNames  = "input user_input user_message user_query user_prompt question query prompt input_text"
	inputNames  = askedNames + " messages conversation conversations request request_body inputs"
	outputNames = "output response completion answer reply assistant_message assistant_response bot_response " +
		"model_output output_text response_body outputs"
	idNames      = "id request_id entry_id record_id message_id uuid trace_id"
	timeNames    = "timestamp ts created_at time created datetime start_time @timestamp date"
	partyNames   = "session_id conversation_id thread_id chat_id user_id user"
	historyNames = "history chat_history conversation_history"
	costNames    = "cost cost_usd total_cost response_cost usd_cost"
	noteNames    = "comment feedback_comment feedback_text note"

	// rowLists are the keys under which an API's answer or an export lists rows.
	rowLists = "data records rows items results logs entries events requests traces trace observations scores runs " +
		"spans resourceSpans scopeSpans instrumentationLibrarySpans batches resourceLogs scopeLogs logRecords"
)

// OwnExport is the name of the shape of goldset's own JSONL export.
const OwnExport = "goldset export"

const openTelemetry = "OpenTelemetry spans"

var shapes = []shape{
	{name: OwnExport, role: roleCase, marks: "golden+trust_tier golden+assertions goldset_digest", paths: [fieldTotal]string{
		fieldID: "id", fieldInput: "input", fieldHistory: "history", fieldOutput: "suggestion",
	}},
	{name: openTelemetry, role: roleSpan, wrapped: true,
		marks: "span_id+trace_id+attributes span_id+trace_id+start_time_unix_nano context+attributes context.span_id+context.trace_id",
		paths: [fieldTotal]string{
			fieldID:     "trace_id context.trace_id",
			fieldSpan:   "span_id context.span_id",
			fieldParent: "parent_span_id parent_id",
			fieldTime:   "start_time_unix_nano start_time time_unix_nano",
			fieldKind:   "attributes.openinference.span.kind attributes.gen_ai.operation.name attributes.traceloop.span.kind attributes.llm.request.type span_kind",
			fieldName:   "attributes.gen_ai.tool.name attributes.tool.name attributes.traceloop.entity.name name",
			fieldInput: "attributes.gen_ai.input.messages attributes.llm.input_messages attributes.gen_ai.prompt " +
				"attributes.gen_ai.tool.call.arguments attributes.input.value attributes.traceloop.entity.input",
			fieldOutput: "attributes.gen_ai.output.messages attributes.llm.output_messages attributes.gen_ai.completion " +
				"attributes.output.value attributes.traceloop.entity.output",
			fieldCost:    "attributes.llm.cost.total attributes.gen_ai.usage.cost",
			fieldStatus:  "status.code status.status_code status_code",
			fieldError:   "attributes.error.type",
			fieldNote:    "status.message status.description status_message attributes.exception.message",
			fieldSignals: "attributes attributes.metadata attributes.gen_ai.evaluation attributes.gen_ai.response annotations",
		}},
	{name: "Phoenix annotations", role: roleScore, marks: "annotator_kind", paths: [fieldTotal]string{
		fieldID: "trace_id span_id context.span_id", fieldName: "annotation_name name",
		fieldValue: "result.score score result.label label", fieldNote: "result.explanation explanation",
	}},
	{name: "LangSmith runs", role: roleSpan, wrapped: true, marks: "run_type+inputs run_type+dotted_order", paths: [fieldTotal]string{
		fieldID: "trace_id id", fieldSpan: "id", fieldParent: "parent_run_id", fieldKind: "run_type", fieldName: "name",
		fieldTime: "start_time", fieldInput: "inputs", fieldOutput: "outputs", fieldCost: "total_cost", fieldStatus: "status",
		fieldSignals: "feedback_stats extra.metadata tags", fieldChildren: "child_runs",
	}},
	{name: "LangSmith feedback", role: roleScore, marks: "run_id+key+score run_id+key+value", paths: [fieldTotal]string{
		fieldID: "trace_id run_id", fieldName: "key", fieldValue: "score value", fieldNote: "comment",
	}},
	{name: "Langfuse scores", role: roleScore, marks: "trace_id+name+value trace_id+name+string_value", paths: [fieldTotal]string{
		fieldID: "trace_id observation_id", fieldName: "name", fieldValue: "value", fieldKind: "string_value", fieldNote: "comment",
	}},
	{name: "Langfuse observations", role: roleSpan, wrapped: true, marks: "trace_id+parent_observation_id trace_id+type+level+start_time", paths: [fieldTotal]string{
		fieldID: "trace_id", fieldSpan: "id", fieldParent: "parent_observation_id", fieldKind: "type", fieldName: "name",
		fieldTime: "start_time", fieldInput: "input", fieldOutput: "output", fieldStatus: "level", fieldNote: "status_message",
		fieldCost: "total_cost calculated_total_cost cost_details.total", fieldSignals: "metadata scores tags",
	}},
	{name: "Langfuse traces", role: roleTrace, wrapped: true, marks: "id+bookmarked id+html_path id+project_id+release+tags id+observations+input", paths: [fieldTotal]string{
		fieldID: "id", fieldTime: "timestamp", fieldInput: "input", fieldOutput: "output", fieldCost: "total_cost",
		fieldSignals: "metadata scores tags", fieldChildren: "observations",
	}},
	{name: "LiteLLM", wrapped: true, marks: "call_type+messages call_type+proxy_server_request", paths: [fieldTotal]string{
		fieldID: "id request_id", fieldTime: "startTime", fieldInput: "messages proxy_server_request", fieldOutput: "response",
		fieldKind: "call_type", fieldCost: "response_cost spend", fieldStatus: "status metadata.status",
		fieldError: "error_str metadata.error_information.error_message", fieldSignals: "status_fields request_tags",
	}},
	{name: "Helicone", wrapped: true, marks: "request_body+response_status request_body+request_created_at", paths: [fieldTotal]string{
		fieldID: "request_id", fieldTime: "request_created_at", fieldInput: "request_body", fieldOutput: "response_body",
		fieldCost: "costUSD cost", fieldStatus: "response_status", fieldSignals: "scores properties request_properties",
	}},
	{name: "batch requests", role: roleRequest, wrapped: true, marks: "custom_id+body custom_id+params", paths: [fieldTotal]string{
		fieldID: "custom_id", fieldInput: "body params", fieldOutput: "response.body", fieldKind: "url",
	}},
	{name: "OpenAI stored messages", role: roleStored, marks: "id+role+content_parts", paths: [fieldTotal]string{fieldID: "id"}},
	{name: "plain", marks: inputNames, paths: [fieldTotal]string{
		fieldID:         idNames + " custom_id response.id response.request_id response.response_id",
		fieldTime:       timeNames + " response.created response.created_at response.create_time",
		fieldInput:      inputNames,
		fieldOutput:     outputNames + " choices",
		fieldHistory:    historyNames,
		fieldTranscript: "messages conversation",
		fieldToolCalls:  "tool_calls",
		fieldCount:      "count",
		fieldCost: costNames + " signals.cost signals.cost_usd signals.total_cost usage.cost response.usage.cost " +
			"metadata.cost metadata.cost_usd metadata.total_cost",
		fieldNote:    noteNames,
		fieldParty:   partyNames,
		fieldStatus:  "status status_code level response.status_code",
		fieldSignals: "signals metadata scores tags",
	}},
	{name: "batch results", role: roleResponse, wrapped: true, marks: "custom_id+response custom_id+error custom_id+result", paths: [fieldTotal]string{
		fieldID: "custom_id", fieldOutput: "response.body result.message", fieldStatus: "response.status_code result.type", fieldError: "result.error",
	}},
	{name: "OpenAI stored completions", role: roleResponse, wrapped: true, marks: "id+choices", paths: [fieldTotal]string{
		fieldID: "id", fieldTime: "created", fieldOutput: "choices", fieldSignals: "metadata",
	}},
	{name: "a message a row", role: roleMessage,
		marks: "role+content+conversation_id role+content+session_id role+content+thread_id role+content+chat_id",
		paths: [fieldTotal]string{
			fieldID: "conversation_id session_id thread_id chat_id", fieldSpan: "id message_id", fieldTime: timeNames,
			fieldCost: costNames, fieldNote: noteNames, fieldSignals: "signals metadata",
		}},
}

// feedbackShape is that of a row with an id and signals, and nothing unknown.
var feedbackShape = shape{name: "feedback", role: roleScore, paths: [fieldTotal]string{
	fieldID: "trace_id " + idNames, fieldNote: noteNames, fieldSignals: "signals",
}}
