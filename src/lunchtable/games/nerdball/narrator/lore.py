"""The narrator's stock of people and memories.

In a template, `{nerd}`, `{bully}`, `{nickname}` and `{club}` come from a sheet, and `{hit}` is the
nerd just hit. The joke is never on anyone's body or background, and everyone grows up.
"""

SHEETS = {
    "nerd_name": (
        "Polly Nomial", "Cal Q. Later", "Dewey Dessimal", "Perry Odic", "Al Gebra", "Tess Ellate",
        "Paige Turner", "Mike Roscope", "Ty Pography", "Meg A. Byte", "Gene Splicer", "Lex Icon",
        "Barry Center", "Ida Lenoted", "Milli Liter", "Reed Moore", "Sue Donym", "Carrie Thewun",
        "Archie Medes", "Vera Fyable",
    ),
    "nerd_look": (
        "A calculator watch on each wrist, in case one is wrong",
        "Gym shorts with an ironed crease",
        "Glasses mended with a different color of tape each week",
        "A backpack on wheels, with working turn signals",
        "Safety goggles pushed up on the forehead, always",
        "A cape. It is a historically accurate cape",
        "Four pens, in order of seniority",
        "A sweater knitted in binary that says SWEATER",
        "Socks labeled PORT and STARBOARD",
        "A lanyard with eleven library cards on it",
        "Eyebrows still growing back from the science fair",
        "A name tag, worn voluntarily",
    ),
    "nerd_habit": (
        "Reminds the teacher about the homework",
        "Says “citation needed” during arguments",
        "Rolls a d20 before ordering lunch",
        "Corrects the grammar on the bathroom wall",
        "Gives every pigeon its Latin name",
        "Keeps a captain’s log, out loud",
        "Reads while walking, and apologizes to doors",
        "Alphabetizes the alphabet soup",
        "Shows the working, even for birthday cards",
        "Hums dial-up modem noises when thinking",
        "Brings a bibliography to sleepovers",
        "Counts the stairs in base twelve",
    ),
    "nerd_club": (
        "Mathletes", "Chess Club", "A/V Club", "Latin Club", "Model Rocket Club", "Moss Society",
        "Handbell Choir", "Robotics Club", "Junior Cartographers", "Weather Watchers", "Model UN",
        "Fossil Club", "Ham Radio Club", "Spelling Squad",
    ),
    "bully_name": (
        "Brick Donovan", "Roxy Steele", "Tank Malone", "Blaze Kowalski", "Vic Thunder",
        "Harley Stone", "Duke Rampart", "Raven Cross", "Axel Grimm", "Storm Delgado", "Jett Savage",
        "Maxine Hammer", "Colt Ridley", "Dagger Dupree", "Rex Granite", "Sloane Viper",
    ),
    "bully_look": (
        "Has never been seen to blink",
        "Wears a leather jacket over the gym uniform",
        "Casts a shadow that arrives a full second early",
        "Chews the same toothpick as in sixth grade",
        "Has a scar with six different origin stories",
        "Wears sunglasses indoors, and no teacher objects",
        "Cracks knuckles in a minor key",
        "Leans on lockers until they dent",
        "Smiles only during fire drills",
        "Has a skull drawn on each sneaker, and they look worried",
    ),
    "nickname": (
        "Footnote", "Professor", "Extra Credit", "Spellcheck", "Hall Pass", "Remainder", "Beaker",
        "Pop Quiz", "Bookmark", "Dial-Up", "Protractor", "Glossary", "Decimal", "Study Hall",
    ),
    "bully_strength": (
        "Carries pianos for the family business",
        "Has five older siblings and one bathroom",
        "Nine years of ballet, and you will tell no one",
        "Delivers the Sunday paper from the far side of the street",
        "Walks the neighbor’s three mastiffs, at once",
        "Misses the bus every day, and beats it to school",
        "Throws hay bales all summer at Grandma’s farm",
        "Opens every jar on the block",
        "Plays the tuba in a marching band, uphill",
        "Was asked to leave Little League for the safety of the fence",
    ),
}  # fmt: skip

CASUALTIES = (
    "Oboe Kevin", "Other Kevin", "Priya from Debate", "Two-Calculators Tim", "Wendell the Wise",
    "Marisol the Treasurer", "Hall Monitor Hank", "Yuki from Yearbook", "Gazetteer Gus",
    "Permission-Slip Pete", "Noor the Navigator", "Dungeon Master Doug", "Edith the Editor",
    "Stamp-Album Stan", "Unicycle Lucy", "Omar of the Overhead", "Beatrix the Beekeeper",
    "Flashcard Fran", "Kazoo Lou", "Telescope Theo", "Ant-Farm Annie", "Semicolon Sam",
    "Origami Olive", "Trivia Trevor", "Periodic Mabel", "Ferris the Fact-Checker", "Abacus Abby",
    "Laminator Larry", "Zelda (no relation)", "Clarinet Claude", "Binder-Tab Bao", "Volcano Val",
    "Early Earl", "Imani the Inventor", "Graph-Paper Greta", "Magic-Trick Mick", "Sundial Sonia",
    "Ravi of the Radio", "Palindrome Otto", "Terrarium Terry", "Index-Card Inez", "Puzzle-Box Pia",
)  # fmt: skip

DODGES = (
    "{nerd} bent down to look at an interesting beetle.",
    "{nerd} worked out the parabola and took one small step to the left.",
    "{nerd} sneezed at exactly the right moment.",
    "{nerd} tripped over the free-throw line, which is painted on.",
    "{nerd} turned around to ask whether this would be on the test.",
    "{nerd} stood so still that the ball lost interest.",
    "{nerd} had knelt to retie a shoelace with a better knot.",
    "{nerd} ducked, as rehearsed at {club}.",
    "{bully} yelled “{nickname}!” first, which was ample warning.",
    "{nerd} was busy explaining that the court is not regulation size.",
    "{nerd} turned sideways and thought about being two-dimensional.",
    "{nerd} held up a signed note, and the ball respected it.",
    "{nerd} dived the wrong way, which is where {bully} had not aimed.",
    "{nerd} had been charting {bully}’s throws since September. Always high and to the left.",
    "{nerd} spotted a dime from 1964 and went straight down after it.",
)

FROM_THE_BENCH = (
    "{nerd} shouted the ball’s exact trajectory from the bench, slightly too late.",
    "{nerd} entered it on the scoresheet and moved over to make room.",
    "{nerd} saw it coming, and had the ice pack ready.",
    "{nerd} held up a card from the bench: 8.5 for the fall.",
    "{nerd} started a slow, respectful clap.",
    "{nerd} looked up from chapter nine just in time to wince.",
    "{nerd} lodged a formal protest, citing two subsections.",
    "{nerd} timed the throw, and did not like the answer.",
    "{nerd} hummed a few solemn bars of the {club} song.",
    "{nerd} broke a granola bar in half, ready for the new arrival.",
)

GOOD_MEMORIES = (
    "When the bus left without {nerd}, {bully} chased it for three blocks and made it come back.",
    "{bully} returned {nerd}’s lost notebook with one note in the margin: “What happens to the "
    "dragon?”",
    "A ninth grader tried calling {nerd} “{nickname}”. {bully} said that the name was taken, and "
    "so was the nerd.",
    "{bully} came to the {club} bake sale, bought everything, and claimed it was a robbery.",
    "{nerd} explained fractions with a pizza. {bully} got a B, and ate the evidence.",
    "In second grade, {nerd} and {bully} shared one raincoat and were a very tall ghost.",
    "{nerd} found {bully} crying at the end of the book about the dog. They agreed on allergies.",
    "{nerd}’s locker jammed with the science project inside. {bully} hit it once, like a doctor.",
    "{bully} once picked {nerd} second to last instead of last, and winked.",
    "They met at the vet’s, each holding a sick hamster. {bully} held both for a while.",
    "The power failed at the school play. {bully} held the flashlight while {nerd} fixed the fuse.",
    "{bully} signed {nerd}’s cast, “Get well soon, {nickname}. It’s boring without you.”",
    "{bully} carried the {club} banner through a gale, and denies it to this day.",
    "On the field trip, {bully} asked {nerd} the name of every star, and remembered four.",
    "{nerd} forgot lunch. Half a sandwich came flying across the room, neatly wrapped, from "
    "{bully}.",
    "{bully}’s grandmother invited {nerd} to dinner. {bully} passed the peas, and said please.",
)

BAD_MEMORIES = (
    "{bully} read {nerd}’s space opera aloud on the bus, and did the voices wrong.",
    "{bully} got the substitute to call the roll with “{nickname}” on it. {hit} laughed, then "
    "apologized in writing.",
    "{nerd} and {hit} spent a month on a toothpick bridge. {bully} tested it early.",
    "{bully} moved {nerd}’s bookmark forward forty pages. The wizard was already dead.",
    "{bully} changed the {club} poster to say Thursday. {nerd} and {hit} waited alone with the "
    "cupcakes.",
    "{bully} put {nerd}’s backpack on top of the basketball hoop. {hit} drew up plans for a crane.",
    "{bully} took {nerd}’s pudding every day for a year, and does not even like pudding.",
    "{bully} swapped two stickers on {nerd}’s puzzle cube. It took {hit} all winter to prove it.",
    "On picture day, {bully} yelled “{nickname}!” just as the flash went. It hangs in the hall.",
    "{bully} borrowed {nerd}’s best pencil, and gave it back an inch long.",
    "{nerd} did the whole group project. {bully} held the poster and got the applause. {hit} saw.",
    "{bully} told {nerd} that it was costume day. Only {hit} had been told the same.",
    "{bully} set {nerd}’s calculator to radians on the morning of the test.",
    "{nerd} saved {hit} a seat at lunch. {bully} put a foot on it for the whole of March.",
    "{bully} set off {nerd}’s volcano in the hallway, before the judges came. {hit} held the mop.",
    "{nerd} waved at {bully} in the mall. {bully} pretended to be a different person.",
)

SECOND_THOUGHTS = {
    True: (
        "It did not undo the last time, but it was a start.",
        "{nerd} has wondered since whether that was an apology.",
        "This was the very week after the other thing.",
    ),
    False: (
        "And {nerd} had just begun to think that they were friends.",
        "It stung more, coming after the good day.",
        "{bully} would not meet {nerd}’s eye afterwards.",
    ),
}
"""What follows a good flashback (True) or a bad one, when the one before was of the other kind."""

EPILOGUES = (
    "Twenty years on, {nerd} builds bridges and {bully} tests them, by appointment.",
    "{bully} teaches gym now, and has replaced dodgeball with badminton. {nerd} sent a card.",
    "{nerd} wrote a bestseller under the name {nickname}. {bully} queued two hours to say sorry.",
    "{bully} turned up at {club} the next fall, “just to look”, and is now its treasurer.",
    "At the reunion, {bully} tossed {nerd} a bread roll, underhand. {nerd} caught it.",
    "{nerd} named a comet after {bully}: loud, icy, and on its way somewhere warmer.",
    "{nerd} and {bully} run a moving company. One of them does the geometry.",
    "{bully}’s kid is an enormous nerd. {nerd} tutors on Tuesdays, and stays for dinner.",
    "{nerd} moved far away and was very happy. {bully} wrote once, and spelled the name right.",
    "{nerd} still has the ball. {bully} signed it, “To {nickname}, who deserved better.”",
)
