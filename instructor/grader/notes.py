"""Every status of the sheet, and what it tells the instructor."""

BENGALI_DIGITS = str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯")

# The student's page shows these too.
NOTES = {
    "timeout": "একটি cell সময়সীমায় শেষ হয়নি; সেটি বাদ দিয়ে বাকিগুলো চালানো হয়েছে।",
    "memory": "একটি cell মেমোরির সীমা ছাড়িয়েছে; সেটি বাদ দিয়ে বাকিগুলো চালানো হয়েছে।",
    "crashed": "একটি cell Python-কেই বন্ধ করে দিয়েছে; সেটি বাদ দিয়ে বাকিগুলো চালানো হয়েছে।",
    "not_run": "আগের cell থামাতে হয়েছে বলে এটি চালানো হয়নি।",
    "tests_changed": "তালা দেওয়া cell মোছা, বদলানো বা নকল করা ছিল; আসল cell দিয়ে নম্বর দেওয়া হয়েছে।",
    "answer_missing": "উত্তরের একটি cell নেই; তার বদলে নতুন cell-এ কোড থাকলে সেটি চালানো হয়েছে।",
    "id_mismatch": "নোটবুকের STUDENT_ID-তে অন্য ID লেখা; নম্বর দেওয়া হয়েছে যাঁর খাতা, তাঁর ডেটায়।",
    "duplicate": "এই ID-র একাধিক খাতা বা সারি আছে; যেটির মোট নম্বর সবচেয়ে বেশি, সেটি গোনা হবে।",
    "wrong_assignment": "এটি এই অনুশীলনীর নোটবুক নয়।",
    "corrupt": "ফাইলটি নষ্ট বা পাসওয়ার্ড দেওয়া, তাই পড়া যায়নি।",
    "too_large": "ফাইলটি এত বড় যে খোলা হয়নি; cell-এর ফল মুছে আবার জমা দিতে হবে।",
    "not_notebook": "এটি .ipynb ফাইল নয়।",
    "grader_error": "grader এই ফাইলটি চালাতে পারেনি, তাই এবার এর নম্বর দেওয়া হয়নি।",
}
SHEET_NOTES = NOTES | {
    "id_missing": "খাতাটি কোন ID-র, তা জানা যায়নি; correct_id কলামে ID-টি লিখুন।",
    "id_shared": "একাধিক শিক্ষার্থী এই ID লিখেছেন; যাঁরটি ভুল, তাঁর correct_id কলামে আসল ID লিখুন।",
    "not_on_roster": "ক্লাসের তালিকায় এই ID নেই; ভুল হলে correct_id কলামে আসল ID লিখুন।",
    "name_mismatch": "ক্লাসের তালিকায় এই ID অন্য নামে আছে; ID ঠিক না হলে correct_id কলামে শোধরান।",
    "library_missing": "কোডে এমন লাইব্রেরি আছে, যা এই কম্পিউটারে নেই; নাম পাবেন feedback-এর পাতায়। "
    "সেটি মেনে নিলে ইনস্টল করে --rerun দিন।",
    "other_files": "সঙ্গে আরও ফাইল জমা পড়েছে, যা grader পড়ে না; উত্তর সেখানে আছে কি না দেখুন।",
    "answer_changed": "নম্বর দেওয়ার পর লিখিত উত্তর বদলেছে। আবার পড়ে written বদলান; "
    "নম্বর একই থাকলে status থেকে শব্দটি মুছে দিন।",
    "score_changed": "হাতে দেওয়া নম্বরের সঙ্গে এবারের হিসাব মিলিয়ে দেখুন। দরকারে adjustment বদলান; "
    "সব ঠিক থাকলে status থেকে শব্দটি মুছে দিন।",
    "over_max": "মোট নম্বর পূর্ণমানের চেয়ে বেশি।",
    "file_gone": "ফাইলটি এবার পাওয়া যায়নি, তাই আগের নম্বরই রাখা হয়েছে।",
    "no_file": "কোনো খাতা জমা পড়েনি।",
}
ID_PROBLEMS = ("id_missing", "id_shared", "not_on_roster")


def in_bengali(number: float | str) -> str:
    return f"{float(number):g}".translate(BENGALI_DIGITS)


def task_name(task: str) -> str:
    return task.replace("task", "কাজ ").translate(BENGALI_DIGITS)
