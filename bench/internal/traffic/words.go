package traffic

import "strings"

// grammar maps a symbol to its choices, which are split at "|" and may hold further {symbols}.
var grammar = map[string]string{
	"request": "how do I {verb} my {thing}?|I need to {verb} the {thing}|can you {verb} my {thing} for me?|" +
		"is there a way to {verb} a {thing}?|I can't {verb} my {thing}|please {verb} the {thing} {when}|" +
		"where do I go to {verb} our {thing}|trying to {verb} my {thing} and it {fails}|" +
		"what happens if I {verb} the {thing}?|{verb} {thing}|who can help me {verb} this {thing}?|" +
		"I would like to {verb} my {thing} {when}",
	"opener": "Hi,|Hello there.|Good morning,|Quick question:|Sorry to bother you, but|hey|Urgent:|" +
		"Me again.|One more thing,|Dear support,",
	"detail": "It is for the {adjective} {product} that I {got} {when}.|" +
		"My {relative} {got} the {brand} {product} {when}.|The {screen} {fails} on my {device}.|" +
		"I was charged {amount} for the {adjective} {product}.|We are {event} {when}.|" +
		"I already tried the {screen} on the {device}.|The {brand} {product} looks {adjective} and {adjective}.|" +
		"My {relative} is {event}, so it matters.|It says error {number} on the {screen}.",
	"personal": "My email is {given}.{family}{number}@example.org.|Call me on +1 415 555 0{digits}.|" +
		"My name is {Given} {Family}.|The card is 4111 1111 1111 1111.|" +
		"I live at {digits} {Family} Street, Springfield.|It came from 203.0.113.7.|Thanks, {Given} {Family}",
	"reply": "You can {verb} your {thing} from the {screen} on your {device}.|" +
		"To {verb} the {thing}, open the {screen} and follow the steps.|" +
		"I have asked our team to {verb} your {thing} {when}.|" +
		"Sorry, I could not {verb} that {thing} because the {screen} {fails}.",
	"advice": "It usually takes {days} working days.|" +
		"A fee of {amount} may apply to the {adjective} {product}.|Your reference is {number}.|" +
		"Let me know if the {screen} still {fails}.|The {brand} {product} is covered for {days} months.|" +
		"We will write to you {when}.",
	"when": "today|yesterday|last week|next month|on Monday|on Friday|this evening|before the weekend|" +
		"after the holidays|in {days} days|{days} weeks ago|in spring|right now",
	"fails": "freezes|shows nothing|keeps loading|times out|crashes|logs me out|goes blank|rejects it|" +
		"is greyed out|loops forever",
	"got": "bought|ordered|received|rented|returned|borrowed|picked up|reserved|unpacked|assembled",
	"event": "moving house|travelling abroad|changing jobs|getting married|closing the shop|" +
		"starting school|in hospital|renovating|on holiday|retiring",
	"screen": "settings page|help centre|checkout|dashboard|billing tab|search box|home screen|menu|" +
		"sign-in form|chat window|basket|order history",
	"device": "phone|laptop|tablet|work computer|television|watch|old browser|desktop",
	"relative": "sister|brother|mother|father|partner|neighbour|colleague|manager|daughter|son|landlord|" +
		"accountant",
	"adjective": "red|blue|green|black|white|grey|yellow|small|large|heavy|light|wooden|steel|plastic|leather|" +
		"cotton|cheap|expensive|used|new|broken|scratched|wireless|portable|folding|electric|waterproof|round|" +
		"square|narrow|wide|spare|vintage|quiet|noisy|striped|padded|compact|faded|bent",
	"product": "kettle|lamp|desk|chair|sofa|mattress|blender|toaster|camera|printer|monitor|keyboard|" +
		"speaker|jacket|backpack|suitcase|tent|bicycle|helmet|drill|ladder|heater|fan|mirror|carpet|curtain|" +
		"shelf|wardrobe|guitar|piano|router|charger|scooter|stroller|cooker|freezer|grill|hammock|kayak|" +
		"telescope|projector|treadmill|vacuum|wallet|umbrella|blanket|pillow|skillet|teapot|notebook|easel|" +
		"aquarium|doorbell|thermostat|razor|sandals",
	"given": "maria|james|priya|chen|fatima|lucas|olga|daniel|amara|sofia|kenji|hannah|omar|elena|david|" +
		"ingrid",
	"family": "garcia|smith|patel|wang|hassan|silva|petrov|miller|okafor|rossi|tanaka|schmidt|novak|larsen|" +
		"dubois|kowalski",
}

// An intent is a verb and a thing. Each has several wordings, split at "/".
var (
	verbs = "cancel/stop/end|change/update/edit|track/find/locate|renew/extend|download/print/save|" +
		"transfer/move|activate/enable/set up|dispute/challenge"
	things = "order/purchase|subscription/membership|invoice/bill|delivery/shipment/parcel|" +
		"warranty/guarantee|gift card/voucher|appointment/booking|account/profile|payment/direct debit|" +
		"insurance/cover"
)

const syllables = "ba|ce|di|fo|gu|ka|le|mi|no|pu|ra|se|ti|vo|zu|lux|tron|max|flex|nor"

func choices(text string) []string { return strings.Split(text, "|") }
