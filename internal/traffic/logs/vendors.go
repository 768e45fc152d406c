package logs

import "strings"

// attributes returns the paths of a span's attributes.
func attributes(names ...string) string {
	return "attributes." + strings.Join(strings.Fields(strings.Join(names, " ")), " attributes.")
}

// openTelemetrySpans covers the conventions of GenAI, OpenInference, OpenLLMetry, Langfuse, Vercel and MLflow.
var openTelemetrySpans = shape{
	name: "OpenTelemetry spans", role: roleSpan, wrapped: true,
	marks: "span_id+trace_id+attributes|start_time_unix_nano context+attributes context.span_id+context.trace_id",
	paths: paths{
		fieldID:     attributes("mlflow.traceRequestId") + " trace_id context.trace_id",
		fieldSpan:   "span_id context.span_id",
		fieldParent: "parent_span_id parent_id",
		fieldTime:   "start_time_unix_nano start_time time_unix_nano",
		fieldKind: attributes("openinference.span.kind langfuse.observation.type ai.operationId mlflow.spanType",
			"gen_ai.operation.name traceloop.span.kind llm.request.type") + " span_kind",
		fieldName:   attributes("gen_ai.tool.name tool.name ai.toolCall.name traceloop.entity.name") + " name",
		fieldCallID: attributes("gen_ai.tool.call.id ai.toolCall.id tool.id"),
		fieldInput: attributes("gen_ai.input.messages llm.input_messages gen_ai.prompt gen_ai.tool.call.arguments",
			"input.value traceloop.entity.input langfuse.observation.input langfuse.trace.input",
			"ai.prompt.messages ai.prompt ai.toolCall.args mlflow.spanInputs"),
		fieldOutput: attributes("gen_ai.output.messages llm.output_messages gen_ai.completion gen_ai.tool.call.result",
			"output.value traceloop.entity.output langfuse.observation.output langfuse.trace.output",
			"ai.response.object ai.response.text ai.toolCall.result mlflow.spanOutputs"),
		fieldToolCalls: attributes("ai.response.toolCalls"),
		fieldContext:   attributes("retrieval.documents gen_ai.retrieval.documents"),
		fieldUser:      attributes("user.id enduser.id langfuse.user.id ai.telemetry.metadata.userId"),
		fieldSession: attributes(
			"session.id gen_ai.conversation.id langfuse.session.id ai.telemetry.metadata.sessionId"),
		fieldCost:    attributes("llm.cost.total gen_ai.usage.cost"),
		fieldStatus:  "status.code status.status_code status_code attributes.langfuse.observation.level",
		fieldError:   attributes("error.type"),
		fieldNote:    "status.message status.description status_message attributes.exception.message",
		fieldSignals: "attributes annotations " + attributes("metadata gen_ai.evaluation gen_ai.response"),
	},
}

var phoenixAnnotations = shape{
	name: "Phoenix annotations", role: roleScore, marks: "annotator_kind",
	paths: paths{
		fieldID: "trace_id span_id context.span_id", fieldName: "annotation_name name",
		fieldValue: "result.score score result.label label", fieldNote: "result.explanation explanation",
	},
}

var braintrust = shape{
	name: "Braintrust spans", role: roleSpan, wrapped: true, marks: "span_id+root_span_id",
	paths: paths{
		fieldID: "root_span_id", fieldSpan: "id span_id", fieldParent: "span_parents", fieldTime: "created",
		fieldKind: "span_attributes.type", fieldName: "span_attributes.name",
		fieldInput: "input", fieldOutput: "output", fieldCost: "metrics.estimated_cost",
		fieldUser: "metadata.user_id", fieldSession: "metadata.session_id", fieldSignals: "scores metadata tags",
	},
}

// mlflowTraces is a trace's JSON, or a row of the table that search_traces gives.
var mlflowTraces = shape{
	name: "MLflow traces", role: roleTrace, wrapped: true,
	marks: "info+data trace_id|request_id+request_time|timestamp_ms+request+spans",
	paths: paths{
		fieldID:    "info.trace_id info.request_id trace_id request_id",
		fieldTime:  "info.request_time info.timestamp_ms request_time timestamp_ms",
		fieldInput: "data.request request", fieldOutput: "data.response response",
		fieldStatus:   "info.state info.status state status",
		fieldUser:     "info.trace_metadata.mlflow.trace.user trace_metadata.mlflow.trace.user",
		fieldSession:  "info.trace_metadata.mlflow.trace.session trace_metadata.mlflow.trace.session",
		fieldSignals:  "info.assessments assessments",
		fieldChildren: "data.spans spans",
	},
}

var agentTraces = shape{
	name: "OpenAI Agents SDK traces", role: roleTrace, wrapped: true, marks: "id+object+workflow_name",
	paths: paths{fieldID: "id", fieldSession: "group_id", fieldUser: "metadata.user_id", fieldSignals: "metadata"},
}

var agentSpans = shape{
	name: "OpenAI Agents SDK spans", role: roleSpan, wrapped: true, marks: "trace_id+span_data",
	paths: paths{
		fieldID: "trace_id", fieldSpan: "id", fieldParent: "parent_id", fieldTime: "started_at",
		fieldKind: "span_data.type", fieldName: "span_data.name", fieldSafety: "span_data.triggered",
		fieldInput: "span_data.input", fieldOutput: "span_data.output span_data.response",
	},
}

var langSmithRuns = shape{
	name: "LangSmith runs", role: roleSpan, wrapped: true, marks: "run_type+inputs|dotted_order",
	paths: paths{
		fieldID: "trace_id id", fieldSpan: "id", fieldParent: "parent_run_id", fieldTime: "start_time",
		fieldKind: "run_type", fieldName: "name", fieldInput: "inputs", fieldOutput: "outputs",
		fieldCost: "total_cost", fieldStatus: "status", fieldUser: "extra.metadata.user_id",
		fieldSession: "extra.metadata.thread_id extra.metadata.session_id extra.metadata.conversation_id",
		fieldSignals: "feedback_stats extra.metadata tags", fieldChildren: "child_runs",
	},
}

var langSmithFeedback = shape{
	name: "LangSmith feedback", role: roleScore, marks: "run_id+key+score|value",
	paths: paths{fieldID: "trace_id run_id", fieldName: "key", fieldValue: "score value", fieldNote: "comment"},
}

var langfuseScores = shape{
	name: "Langfuse scores", role: roleScore, marks: "trace_id+name+value|string_value",
	paths: paths{
		fieldID: "trace_id observation_id session_id", fieldName: "name", fieldValue: "value",
		fieldKind: "string_value", fieldNote: "comment",
	},
}

var langfuseObservations = shape{
	name: "Langfuse observations", role: roleSpan, wrapped: true,
	marks: "trace_id+parent_observation_id trace_id+type+level+start_time",
	paths: paths{
		fieldID: "trace_id", fieldSpan: "id", fieldParent: "parent_observation_id", fieldTime: "start_time",
		fieldKind: "type", fieldName: "name", fieldInput: "input", fieldOutput: "output",
		fieldStatus: "level", fieldNote: "status_message", fieldUser: "user_id", fieldSession: "session_id",
		fieldCost: "total_cost calculated_total_cost cost_details.total", fieldSignals: "metadata scores tags",
	},
}

var langfuseTraces = shape{
	name: "Langfuse traces", role: roleTrace, wrapped: true,
	marks: "id+bookmarked|html_path id+project_id+release+tags id+observations+input",
	paths: paths{
		fieldID: "id", fieldTime: "timestamp", fieldInput: "input", fieldOutput: "output", fieldCost: "total_cost",
		fieldUser: "user_id", fieldSession: "session_id",
		fieldSignals: "metadata scores tags", fieldChildren: "observations",
	},
}

var langfuseManifest = shape{name: "Langfuse manifest", role: roleIndex, marks: "project_id+tables+files"}

var opikSpans = shape{
	name: "Opik spans", role: roleSpan, wrapped: true,
	marks: "id+trace_id+type+start_time+project_name|project_id|parent_span_id",
	paths: paths{
		fieldID: "trace_id", fieldSpan: "id", fieldParent: "parent_span_id", fieldTime: "start_time",
		fieldKind: "type", fieldName: "name", fieldInput: "input", fieldOutput: "output",
		fieldError: "error_info", fieldCost: "total_estimated_cost", fieldSignals: "feedback_scores metadata tags",
	},
}

var opikTraces = shape{
	name: "Opik traces", role: roleTrace, wrapped: true,
	marks: "id+start_time+project_name|project_id+end_time|last_updated_at|thread_id",
	paths: paths{
		fieldID: "id", fieldTime: "start_time", fieldInput: "input", fieldOutput: "output",
		fieldError: "error_info", fieldCost: "total_estimated_cost", fieldUser: "metadata.user_id",
		fieldSession: "thread_id", fieldSignals: "feedback_scores metadata tags",
	},
}

var opikScores = shape{
	name: "Opik scores", role: roleScore, marks: "id+name+value+source",
	paths: paths{fieldID: "id", fieldName: "name", fieldValue: "value", fieldKind: "category_name", fieldNote: "reason"},
}

var liteLLM = shape{
	name: "LiteLLM", wrapped: true, marks: "call_type+messages|proxy_server_request",
	paths: paths{
		fieldID: "id request_id", fieldTime: "startTime", fieldKind: "call_type",
		fieldInput: "messages proxy_server_request", fieldOutput: "response", fieldCost: "response_cost spend",
		fieldUser: "end_user", fieldStatus: "status metadata.status",
		fieldError: "error_str metadata.error_information.error_message", fieldSignals: "status_fields request_tags",
	},
}

var helicone = shape{
	name: "Helicone", wrapped: true, marks: "request_body+response_status|request_created_at",
	paths: paths{
		fieldID: "request_id", fieldTime: "request_created_at", fieldKind: "request_body._type request_path",
		fieldInput: "request_body", fieldOutput: "response_body.streamed_data response_body",
		fieldCost: "costUSD cost", fieldUser: "request_user_id", fieldStatus: "response_status",
		fieldSignals: "scores properties request_properties",
	},
}

var bedrock = shape{
	name: "Bedrock invocations", wrapped: true, marks: "schemaType+modelId",
	paths: paths{
		fieldID: "requestId", fieldTime: "timestamp", fieldKind: "modelId", fieldError: "errorCode",
		fieldInput: "input.inputBodyJson", fieldOutput: "output.outputBodyJson",
		fieldUser: "requestMetadata.user_id", fieldSession: "requestMetadata.session_id",
	},
}

var vertexBatch = shape{
	name: "Vertex AI batch", wrapped: true, marks: "request+processed_time",
	paths: paths{
		fieldID: "key id response.responseId", fieldTime: "processed_time",
		fieldInput: "request", fieldOutput: "response", fieldError: "status",
	},
}

var batchRequests = shape{
	name: "batch requests", role: roleRequest, wrapped: true, marks: "custom_id+body|params",
	paths: paths{
		fieldID: "custom_id", fieldInput: "body params", fieldOutput: "response.body", fieldKind: "url",
		fieldUser: "body.user params.metadata.user_id",
	},
}

var batchResults = shape{
	name: "batch results", role: roleResponse, wrapped: true, marks: "custom_id+response|error|result",
	paths: paths{
		fieldID: "custom_id", fieldOutput: "response.body result.message",
		fieldStatus: "response.status_code result.type", fieldError: "result.error",
	},
}

var storedMessages = shape{
	name: "OpenAI stored messages", role: roleStored, marks: "id+role+content_parts",
	paths: paths{fieldID: "id"},
}

var storedCompletions = shape{
	name: "OpenAI stored completions", role: roleResponse, wrapped: true, marks: "id+choices",
	paths: paths{fieldID: "id", fieldTime: "created", fieldOutput: "choices", fieldSignals: "metadata"},
}
