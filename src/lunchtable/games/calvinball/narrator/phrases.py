"""What the narrator says about a play. `carrier` is who has the ball after the Action."""

from lunchtable.games.calvinball.rules import dice

STAND_INS = ("Mom", "Dad", "the babysitter", "the mailman")

OPENINGS = (
    "The masks are on and the flowerbeds have been warned. Score will be kept by {name}, badly.",
    "Calvin and Hobbes shake hands, each with fingers crossed. Only {name} notices.",
    "A fine day for it. The rulebook was last seen with {name}, who denies everything.",
    "Both teams sing the anthem, to different tunes, while {name} looks for the ball.",
    "The field has been measured by {name}, in Qs, with a sandwich. Play may begin.",
    "Calvin promises a clean game. Hobbes laughs so hard that {name} has to fetch him some water.",
)

ACTIONS = {
    dice.HOBBY_HORSE: (
        "{carrier} mounts the hobby horse and sets off with the ball, supplying his own hoofbeats.",
        "{carrier} simply picks up the ball and rides. {rival}, braced for a trick, is baffled.",
        "{carrier} saddles a mop, names it Thunder, and gallops off with the ball.",
        "Tucking the ball under his chin, {carrier} trots away on the hobby horse, sidesaddle.",
        "{carrier} feeds the hobby horse a sugar lump, eats it on its behalf, and rides.",
    ),
    dice.BOOMERANG: (
        "{rival} hurls the ball magnificently. It has doubts, and curves back to {carrier}.",
        "{carrier} drops out of a tree, intercepts, and heads back the way {rival} came.",
        "{rival} throws a perfect pass to where he is about to be. {carrier} gets there first.",
        "“Look, an ice-cream truck!” says {carrier}, and doubles back with {rival}'s ball.",
        "The ball boomerangs round the garage and into {carrier}, who was only yawning.",
    ),
    dice.PERIMETER: (
        "{rival} crosses the Perimeter, wonders why anyone runs, and lets {carrier} do it.",
        "{rival} strays out of bounds and into the hedge. {carrier} thanks him for the ball.",
        "Out of bounds, {rival} has a deep thought. {carrier} takes the ball while it lasts.",
        "{rival} has one toe in the neighbour's yard. {carrier}, who moved the fence, takes over.",
        "{rival} stops at the Perimeter to ask what a Q really is. {carrier} goes on without him.",
    ),
    dice.VORTEX: (
        "{rival} steps in the Vortex. Out fly a sock, the ball and {carrier}, twice as fast.",
        "The Vortex spins {rival} like laundry. {carrier} grabs the ball and bolts the other way.",
        "{rival} swears that the Vortex wasn't there before. {carrier} whirls off with the ball.",
        "With a noise like the last of the bathwater, the Vortex trades {rival} for {carrier}.",
        "{rival} must revolve until further notice. {carrier} takes the ball and the tailwind.",
    ),
    dice.WICKETS: (
        "{carrier} keeps the ball, but collects a wicket on each ankle.",
        "{carrier} must go through every wicket, and {rival} keeps planting more.",
        "{carrier} trips on a wicket, claims that it was a dance, and has to keep doing the dance.",
        "Wickets must be taken on hands and knees. {carrier} nudges the ball with his nose.",
        "{carrier} hurdles the first wicket beautifully. The other eleven, less so.",
    ),
    dice.MALLET: (
        "WHACK! {carrier} mallets the ball to {start} and arrives, panting, to collect it.",
        "{carrier} swings the mallet with both eyes shut. The ball turns up on {start}.",
        "One tap of the mallet sends the ball to {start} and the birds to another county. "
        "{carrier} gives chase.",
        "{carrier} drives the ball off the birdbath and onto {start}, and says that he meant to.",
        "The mallet lands on the roof, and the ball on {start}, where {carrier} grabs it.",
    ),
}
BADMINTON = (
    "{carrier} produces a racket from nowhere and sends the whole last play back.",
    "“Badminton Return!” cries {carrier}. {rival} has to watch his own run in reverse.",
    "{carrier} declares the ball a shuttlecock. Being one, it goes back where it came from.",
)
INVENTED = (
    "{carrier} waves the Bag Flag and invokes {trick}. {rival} can find nothing against it.",
    "{carrier} has the ball, by the ancient tradition of {trick}, established just now.",
    "“Surely you've heard of {trick},” says {carrier}, leaving with the ball.",
    "{rival} demands to see {trick} in writing. {carrier} writes it on him, and takes the ball.",
)

POEM_GIVEN = (
    "The poem is so moving that it moves the ball twice as far.",
    "{rival} stops to argue about the metre, which doubles the run.",
    "Literature doubles the stride.",
    "The run is twice as long, mostly to get away from the poem.",
)
POEM_DECLINED = (
    "No poem comes, and prose is only half as fast.",
    "Nobody rhymes. The grass takes offence and halves the run.",
    "For want of a verse, the rest must be done on one leg.",
)
COROLLARY_GIVEN = (
    "{rival} sits down to think about the corollary, which is worth 10 Qs.",
    "The corollary rings so true that 10 Qs are thrown in free.",
    "One good simile opens up a 10-Q short cut.",
)
COROLLARY_DECLINED = (
    "Life turns out to be like nothing in particular, and that costs 10 Qs.",
    "The only corollary on offer is “um”. The fine is 10 Qs.",
    "With no metaphor to lean on, 10 Qs slip away.",
)
MONTH_HELPS = (
    "There's the Secret Base, and {month} is {carrier}'s lucky month: double distance.",
    "The Secret Base is underfoot, and in {month} it has a spring in it.",
)
MONTH_SLOWS = (
    "The Secret Base turns up, but in {month} it is mostly mud.",
    "{rival} holds up the calendar. In {month}, the Secret Base takes half.",
)
MONTH_TURNS = (
    "In {month} the Secret Base is a revolving door that lets out toward {toward}.",
    "The Secret Base checks how {month} is spelled, and points the other way.",
)
UNKNOWN_MONTH = (
    "Then somebody treads on the Secret Base, and everyone runs indoors to look at the calendar.",
    "The Secret Base turns out to be that rock. The rest depends on how the month is spelled.",
    "But {rival} shouts “Secret Base!”, and the calendar has the last word.",
    "On the way lies the Secret Base, so secret that only the calendar knows what it does.",
)

RUNS = (
    "{carrier} covers {qs} toward {toward} and collapses on {line}.",
    "After {qs} toward {toward}, {carrier} gets sat on, right on {line}.",
    "{carrier} manages {qs} toward {toward}, ending on {line} with a small bow.",
    "{carrier} gets {qs} toward {toward} before a snack break is called on {line}.",
    "{qs} later {carrier} is on {line}, pointing at {toward} and out of breath.",
    "{carrier} goes {qs} toward {toward} and stops on {line} to look at a good beetle.",
)
STANDSTILLS = (
    "After tremendous effort, the ball is still on {line}.",
    "{carrier} runs on the spot for a while. The ball stays on {line}, unimpressed.",
    "The net result is a ball on {line} and a long silence.",
)
GOALS = (
    "A run of {qs}, over the {toward} line, and {carrier} scores!",
    "{carrier} thunders {qs} into the {toward} goal, and scores!",
    "{rival} dives and catches a shrub. With {qs} toward {toward}, {carrier} scores!",
    "{qs}, one somersault, and {carrier} scores at the {toward} end!",
)
GLOATS = {
    "Calvin": (
        "He begins a victory speech in nine parts.",
        "He asks that the statue be life-size or larger.",
        "Hobbes says that he was letting him win, for his development.",
        "He signs autographs for several unwilling squirrels.",
    ),
    "Hobbes": (
        "He puts it down to stripes.",
        "He accepts the trophy, which is Calvin's lunch.",
        "Calvin demands a recount of the one goal.",
        "He celebrates modestly, with a nap on top of Calvin.",
    ),
}

INVENTION_WORDS = (
    ("The", "The", "{name}'s", "{name}'s"),
    (
        *("Reverse", "Forbidden", "Ceremonial", "Soggy", "Invisible", "Triple", "Emergency"),
        *("Left-Handed", "Unlicensed", "Very Slow", "Intergalactic", "Apologetic"),
    ),
    (
        *("Pogo Gambit", "Sprinkler Dash", "Wagon Ambush", "Waffle Clause", "Sock Exchange"),
        *("Leaf-Pile Lunge", "Hammock Launch", "Bedtime Loophole", "Puddle Tax", "Tuba Feint"),
    ),
)
